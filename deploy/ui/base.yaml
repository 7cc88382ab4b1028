# The Temporal UI in docker-compose.yml. The image's own config has no setting for the address that it listens on.
host: 127.0.0.1
port: 8080
temporalGrpcAddress: 127.0.0.1:7233
enableUi: true
defaultNamespace: default
cors:
  allowOrigins: ["http://127.0.0.1:8233"]
  cookieInsecure: true
