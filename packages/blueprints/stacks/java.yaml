id: java
name: Java
signs: [pom.xml, build.gradle, build.gradle.kts, settings.gradle, settings.gradle.kts]
layout: Folders are packages under `{package}`, in `src/main/java/` of one module or of several. Tests mirror them in `src/test/java/`.
defaultPackage: com.example.app
roots: ["**/src/main/java/{package}"]
# A class that is yet to be written in another module has no path.
importsBy: package
sources: ["**/src/main/**"]
tests: ["**/src/test/**"]
manifests: ["**/pom.xml", "**/*.gradle", "**/*.gradle.kts", "**/gradle.lockfile", gradle/libs.versions.toml]
toolSettings: [.mvn/**, mvnw*, gradle/**, gradlew*, gradle.properties]
tools: Maven or Gradle with its wrapper, Spotless, and JUnit
frameworks:
  [
    org.springframework,
    io.quarkus,
    io.micronaut,
    jakarta.servlet,
    jakarta.ws,
    javax.servlet,
    javax.ws,
    jakarta.persistence,
    javax.persistence,
    org.hibernate,
    org.jooq,
    java.sql,
    javax.sql,
    com.mongodb,
    org.apache.kafka,
    com.rabbitmq,
    jakarta.jms,
    com.fasterxml.jackson,
    tools.jackson,
    software.amazon.awssdk,
  ]
extension: java
acceptanceTests: ["**/src/test/java/{package}/acceptance/**"]
buildSteps: |
  - uses: actions/setup-java@v4
    with:
      distribution: temurin
      java-version: 21
  - run: if [ -f pom.xml ]; then mvn --batch-mode package -DskipTests; else ./gradlew assemble; fi
starter:
  tools: the JDK's HTTP server, Jackson, JDBC with HikariCP, PostgreSQL, Maven and JUnit
  sources: src/main/java/{package}
  tests: src/test/java/{package}
  database: jdbc:postgresql://{host}:5432/app?user=app
  commands: |
    mvn package   # builds and tests
    DATABASE_URL=jdbc:h2:mem:local java -cp 'target/accounts.jar:target/dependency/*' {{at bootstrap}}.Main
  exemplars:
    error: shared/Refusal.java
    entity: domain/Amount.java
    event: events/EntryBooked.java
    usecase: usecases/Accounts.java
    routes: inbound/AccountRoutes.java
    store: outbound/SqlAccountStore.java
    relay: jobs/OutboxRelay.java
    settings: bootstrap/Settings.java
    server: bootstrap/Server.java
    acceptance: tests/acceptance/AccountsTest.java
    migration: root/migrations/001_accounts.sql
patterns:
  typed-errors:
    forbid: 'throw new (Runtime)?Exception\('
    refuses: ['throw new RuntimeException("too low");']
    passes: ['throw new Refusal(Kind.RULE, "too-low", "Too low.");']
  no-swallowed-errors:
    forbid: 'catch *\([^)]*\) *\{\s*\}|\.printStackTrace\(\)'
    refuses: ["} catch (IOException e) {}"]
    passes: ["} catch (IOException e) {"]
  no-print:
    forbid: '\bSystem\.(out|err)\.print'
    refuses: ['System.out.println("a");']
    passes: ['log.info("a");']
  one-place-for-settings:
    forbid: '\bSystem\.getenv\('
    refuses: ['var port = System.getenv("PORT");']
    passes: ["var port = settings.port();"]
  no-float-money:
    forbid: '\b([dD]ouble|[fF]loat) \w*([pP]rice|[aA]mount|[bB]alance)'
    refuses: ["double unitPrice;"]
    passes: ["double latitude;"]
  no-hidden-clock:
    forbid: '\b(Instant|\w+DateTime|LocalDate)\.now\(\)|\bnew Date\(\)|System\.currentTimeMillis'
    refuses: ["var at = Instant.now();"]
    passes: ["var at = Instant.now(clock);"]
  no-type-escapes:
    forbid: '@SuppressWarnings\(.*"(all|rawtypes)"'
    refuses: ['@SuppressWarnings("rawtypes")']
    passes: ['@SuppressWarnings("serial")']
  no-sleep-in-tests:
    forbid: '\bThread\.sleep\('
    refuses: ["Thread.sleep(100);"]
    passes: ["done.await(5, SECONDS);"]
  verified-tls:
    forbid: '\b(NoopHostnameVerifier|InsecureTrustManagerFactory|TrustAllStrategy)\b'
    refuses: ["builder.trustManager(InsecureTrustManagerFactory.INSTANCE);"]
    passes: ["builder.trustManager(ca);"]
  named-origins:
    forbid: '([oO]rigins?( *= *|\()|Allow-Origin", *)"\*"'
    refuses: ['cors.allowedOrigins("*");']
    passes: ["cors.allowedOrigins(settings.origins());"]
  sql-parameters:
    forbid: '"(select|insert|update|delete|SELECT|INSERT|UPDATE|DELETE) [^"]*\b(where|set|WHERE|SET) [^"]*([=<>] *''?|''%?)" *\+ *[a-z]'
    refuses: ['db.execute("select id from a where name = ''" + name + "''");']
    passes: ['db.prepareStatement("select id from " + TABLE + " where name = ?");']
