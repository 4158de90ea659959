version: 1
id: modular-monolith
summary: One deployment of modules that know each other only by their APIs.
chooseWhen: Several business areas or teams share a codebase, and one may become a service later.
cost: Modules share no tables, so a query across two goes through their APIs or events.
layers:
  api:
    folder: modules/{module}/api
    holds: The interfaces, data shapes and events that a module offers
    roles: [events]
    mayImport: [shared]
    public: true
  domain:
    folder: modules/{module}/domain
    holds: A module's entities and rules
    roles: [domain]
    mayImport: [shared]
    frameworkFree: true
  internal:
    folder: modules/{module}/internal
    holds: A module's use cases, routes and storage
    roles: [ports, usecases, inbound, outbound]
    mayImport: [api, domain, shared]
  shared:
    holds: The few values that mean the same in every module
    roles: [shared, platform]
    frameworkFree: true
  bootstrap:
    holds: Settings, wiring and the entry point
    roles: [jobs, bootstrap]
    mayImport: [api, internal, domain, shared]
