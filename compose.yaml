# Two processes on PostgreSQL and Redis, on ports 8000 and 8001 of loopback. See docs/hosting.md.
x-rushlight: &rushlight
  build: .
  restart: unless-stopped
  environment:
    RUSHLIGHT_PUBLIC_URL: ${RUSHLIGHT_PUBLIC_URL:-}
    DATABASE_URL: postgres://rushlight:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/rushlight
    REDIS_URL: redis://redis
  volumes: ["data:/data"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  first:
    <<: *rushlight
    ports: ["127.0.0.1:8000:8000"]
  second:
    <<: *rushlight
    ports: ["127.0.0.1:8001:8000"]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: rushlight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "rushlight"]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  data:
  postgres:
