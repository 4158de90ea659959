# The enforced lines that check holds. Each takes its reason from its line in rules/. A stack gives what differs by language.
typed-errors: { in: [domain, usecases], where: code }
no-swallowed-errors: { in: [sources] }
no-print: { in: [sources], where: code }
one-place-for-settings:
  { in: [sources], where: code, butIn: ["**/*{ettings,onfig}*", "**/{settings,config}/**"] }
no-float-money: { in: [domain, usecases], where: code }
no-hidden-clock: { in: [domain], where: code }
no-type-escapes: { in: [sources] }
no-sleep-in-tests: { in: [tests], where: code, verdict: warn }
verified-tls: { in: [sources], where: code }
named-origins: { in: [sources], verdict: ask }
sql-parameters: { in: [sources] }
no-personal-logs:
  in: [sources]
  where: code
  forbid: '\b(log|logger|LOG|LOGGER)\.\w+\(.*(\b|get)([pP]assword|[sS]ecret|[tT]oken|[eE]mail|card_?[nN]umber)\b(?!\.(id|length)\b)'
  refuses: ['log.info("sent", user.email)']
  passes: ['log.info("the email was sent", user.id)', 'log.info("sent", email.id)']
plain-names:
  in: [sources]
  where: code
  verdict: warn
  forbid: '\b(class|interface) \w*(Manager|Helper|Utils?)\b'
  refuses: [class AccountManager]
  passes: [class ManagerApproval]
nouns-in-paths:
  in: [inbound]
  verdict: warn
  forbid: '["''][^"'']*/(get|create|update|delete)[A-Z_-]\w[^"''.]*["'']'
  refuses: ['post("/createAccount")']
  passes: ['post("/accounts")', 'import "./create-account.js"']
named-columns:
  in: [outbound]
  verdict: warn
  forbid: '\b(select|SELECT) \* (from|FROM)\b'
  refuses: ['run("select * from accounts")']
  passes: ['run("select count(*) from accounts")']
pinned-model:
  in: [sources]
  forbid: '["''](claude|gpt|chatgpt|gemini|mistral)-[\w.-]*latest["'']'
  refuses: ['model = "mistral-large-latest"']
  passes: ['model = "mistral-large-2411"']
destructive-migration:
  in: [migrations]
  verdict: ask
  forbid: '\b(drop (table|column)|DROP (TABLE|COLUMN))\b|\.drop_?([tT]able|[cC]olumn)\('
  # The way back of a migration drops what its way forward has added.
  unless: '\b(downgrade|down)\(|[-+]\w* [dD]own\b'
  within: 40
  refuses: ["alter table accounts drop column version;"]
  passes: ["alter table accounts add column note text;", "def downgrade():\n    op.drop_table('notes')"]
