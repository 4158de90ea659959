version: 1
id: layered
summary: Requests go down through presentation, services and persistence.
chooseWhen: The application mostly stores and shows records, and has few rules of its own.
cost: Services depend on the database layer, so their tests need a database or a stand-in.
layers:
  presentation:
    holds: Routes, request validation and response shapes
    roles: [inbound]
    mayImport: [services, model]
  services:
    holds: Business rules and transactions
    roles: [usecases]
    mayImport: [persistence, model]
  persistence:
    holds: Queries, and clients of other systems
    roles: [outbound, platform, jobs]
    mayImport: [model]
  model:
    holds: The records and errors that all layers share
    roles: [shared, domain, events, ports]
  bootstrap:
    holds: Settings, wiring and the entry point
    roles: [bootstrap]
    mayImport: [presentation, services, persistence, model]
