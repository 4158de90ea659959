version: 1
id: onion
summary: Rings around a domain model, each depending only on those inside it.
chooseWhen: The domain is rich, and many of its rules span several entities.
cost: The line between domain services and application services takes judgement to keep.
layers:
  model:
    folder: domain/model
    holds: Entities, values and domain events
    roles: [shared, domain, events]
    frameworkFree: true
  services:
    folder: domain/services
    holds: Rules that span entities, and repository interfaces
    roles: [ports]
    mayImport: [model]
    frameworkFree: true
  application:
    holds: Use cases that coordinate the domain
    roles: [usecases]
    mayImport: [services, model]
    frameworkFree: true
  infrastructure:
    holds: Repositories, publishers and clients of other systems
    roles: [outbound, platform, jobs]
    mayImport: [application, services, model]
  presentation:
    holds: Routes, consumers and response shapes
    roles: [inbound]
    mayImport: [application, services, model]
  bootstrap:
    holds: Settings, wiring and the entry point
    roles: [bootstrap]
    mayImport: [presentation, infrastructure, application, services, model]
