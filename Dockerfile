# Debian 13 has bubblewrap 0.11, whose overlays make workspaces cheap.
FROM node:22-trixie-slim AS build
WORKDIR /opt/healgate
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-trixie-slim
# Your targets' toolchains belong in an image built from this one.
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git git-lfs openssh-client tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/healgate /opt/healgate
RUN ln -s /opt/healgate/dist/healgate.js /usr/local/bin/healgate \
  && install -d -o node -g node -m 700 /var/lib/healgate
USER node
ENV HEALGATE_HOME=/var/lib/healgate XDG_CONFIG_HOME=/etc
HEALTHCHECK --interval=15s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:9464/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "healgate"]
CMD ["up", "--listen", "0.0.0.0:9464", "--web", "0.0.0.0:8233"]
