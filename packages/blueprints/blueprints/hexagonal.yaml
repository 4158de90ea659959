version: 1
id: hexagonal
summary: A core that declares ports, and adapters that plug into them.
chooseWhen: The same rules are reached in several ways, or depend on outside systems that tests must replace.
cost: Each outside system needs a port and an adapter, even when it will only ever have one.
layers:
  domain:
    holds: Entities, values and domain events
    roles: [shared, domain, events]
    frameworkFree: true
  application:
    holds: Use cases, and the ports through which they reach the outside
    roles: [ports, usecases]
    mayImport: [domain]
    frameworkFree: true
  inbound:
    folder: adapters/inbound
    holds: HTTP handlers, message consumers and commands that call use cases
    roles: [inbound]
    mayImport: [application, domain]
  outbound:
    folder: adapters/outbound
    holds: Repositories, publishers and clients that implement ports
    roles: [outbound, platform, jobs]
    mayImport: [application, domain]
  bootstrap:
    holds: Settings, wiring and the entry point
    roles: [bootstrap]
    mayImport: [inbound, outbound, application, domain]
