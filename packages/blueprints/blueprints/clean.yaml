version: 1
id: clean
summary: Entities and use cases at the centre, with every dependency pointing inward.
chooseWhen: The use cases are many and long-lived, and should outlast the frameworks around them.
cost: Data is mapped at each boundary, which is ceremony for plain create, read, update and delete.
layers:
  entities:
    holds: Business objects and their invariants
    roles: [shared, domain, events]
    frameworkFree: true
  usecases:
    holds: One interactor for each use case, and the gateway interfaces that it needs
    roles: [ports, usecases]
    mayImport: [entities]
    frameworkFree: true
  adapters:
    holds: Controllers, presenters and gateway implementations
    roles: [inbound, outbound, platform]
    mayImport: [usecases, entities]
  infrastructure:
    holds: The server, database setup, settings, wiring and the entry point
    roles: [jobs, bootstrap]
    mayImport: [adapters, usecases, entities]
