import { destructiveStatementIn } from "../../../packages/mode-guard/src/irreversible/sql.js";
import type { Target } from "../target.js";

export const target: Target = {
  seeds: [
    "BEGIN; -- a\nDELETE FROM a WHERE b = 'it''s; drop table c'; /* d */ ROLLBACK;",
    'with gone as (delete from "a b" returning *) update c set d = (select 1 where e); alter table `f` drop column g;',
    "do $x$ begin truncate a; end $x$; explain analyze update a set b = E'\\'';",
  ],
  tokens: [..."'\"`();\\$", "--", "/*", "*/", "$$", " where ", " drop ", "delete from ", "with a as ("],
  run: (loop) => loop(destructiveStatementIn),
};
