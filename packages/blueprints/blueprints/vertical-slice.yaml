version: 1
id: vertical-slice
summary: One folder for each feature, from its route to its query.
chooseWhen: Features change independently and share few rules.
cost: Slices repeat each other until a rule is moved to the domain.
layers:
  feature:
    folder: features/{module}
    holds: Everything that one feature needs, from request to storage
    roles: [events, ports, usecases, inbound, outbound]
    mayImport: [domain, platform]
  domain:
    holds: The entities and rules that several features share
    roles: [shared, domain]
    frameworkFree: true
  platform:
    holds: Database connections, messaging and other shared plumbing
    roles: [platform, jobs]
    mayImport: [domain]
  bootstrap:
    holds: Settings, wiring and the entry point
    roles: [bootstrap]
    mayImport: [feature, platform, domain]
