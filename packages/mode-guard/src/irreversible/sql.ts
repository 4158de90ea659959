export const SCRATCH_NAME: RegExp = /(^|[_-])(test(ing|s|db)?|te?mp|scratch)\d*([_-]|$)/i;

/** Strings, comments and the bodies of functions, none of which runs. */
const INERT = /'[^']*(?:'|$)|--[^\n]*|\/\*.*?(?:\*\/|$)|\bas\s{1,20}(\$\w{0,30}\$).*?(?:\1|$)/gis;
const DROPS =
  /^(?:drop (table|database|schema|keyspace|owned)|truncate(?: table)?) (?:if exists |only )?([^ (]*)/;
const CREATES = /^create (?:temp |temporary )?table ([^ (]+)/;

/** The first statement that deletes a table, a column, or every row. */
export function destructiveStatementIn(sql: string): string | undefined {
  const statements = sql
    .replace(INERT, " ")
    .split(/;|^[ \t]*go[ \t]*$|^[ \t]*[\\.].*/im)
    .map((statement) => statement.replace(/["`]/g, "").replace(/\s+/g, " ").trim());
  const created = new Set<string>();
  let pending: string | undefined;
  let isInTransaction = false;
  for (const statement of statements) {
    const plain = statement.toLowerCase();
    if (/^(begin|start transaction)\b/.test(plain)) isInTransaction = true;
    else if (/^rollback(?! to)\b/.test(plain)) [pending, isInTransaction] = [undefined, false];
    else if (/^(commit|end)\b/.test(plain)) isInTransaction = false;
    else if (losesData(plain, created)) pending ??= statement;
    created.add(CREATES.exec(plain)?.[1] ?? " ");
    if (pending && !isInTransaction) break;
  }
  return pending;
}

function losesData(statement: string, created: ReadonlySet<string>): boolean {
  const [drops, kind, name = ""] = DROPS.exec(statement) ?? [];
  if (drops) return !(kind === "database" ? SCRATCH_NAME.test(name) : created.has(name));
  if (
    /^alter table .* drop (?!(constraint|index|key|foreign|primary|check|default|not null|identity)\b)/.test(
      statement,
    )
  )
    return true;
  const table = /^delete from ([^ ]+)|^update ([^ ]+) set /.exec(statement)?.slice(1).find(Boolean);
  return table !== undefined && !created.has(table) && !/ where (?!(true|1 ?= ?1|1)$)/.test(statement);
}
