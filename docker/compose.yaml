# Neo4j, and lexwalk's HTTP service on it. Set NEO4J_PASSWORD and LEXWALK_TOKEN, then:
#   docker compose -f docker/compose.yaml up
name: lexwalk

x-lexwalk: &lexwalk
  build:
    context: ..
    dockerfile: docker/Dockerfile
    target: service
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Choose a password for Neo4j, of 8 characters or more and with no slash}
    LEXWALK_TOKEN: ${LEXWALK_TOKEN:?Choose the token that callers of the service must send}
  volumes:
    - lexwalk:/data

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Choose a password for Neo4j, of 8 characters or more and with no slash}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;
        font-src 'self' data:; worker-src 'self' blob:; connect-src 'self' ws://localhost:7687 ws://127.0.0.1:7687;
        frame-src 'none'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 3s
      retries: 60

  # Loads an empty database, and leaves a loaded one as it is.
  load:
    <<: *lexwalk
    command: ["load", "--wordnet", "${WORDNET:-3.0}"]
    depends_on:
      neo4j:
        condition: service_healthy

  service:
    <<: *lexwalk
    command: ["serve", "--host", "0.0.0.0", "--port", "8000"]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      load:
        condition: service_completed_successfully

volumes:
  lexwalk:
  neo4j:
