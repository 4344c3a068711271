# One image for the web app and the workers. docs/containers.md says how to run it.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# The package's own files, with the libraries at the versions of the lockfile.
RUN node scripts/bootstrap.js package \
 && npm pack --ignore-scripts --loglevel=error \
 && mkdir /app \
 && tar --extract --strip-components=1 --directory=/app --file proofline-*.tgz \
 && cp package-lock.json /app \
 && npm ci --prefix /app --omit=dev --ignore-scripts --no-audit

FROM node:22-bookworm-slim
# Proofline needs the first line. The rest is for projects: a sandbox sees what is under /usr.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      bubblewrap ca-certificates git postgresql-client \
      build-essential chromium curl fonts-liberation postgresql procps python3 python3-venv redis-server \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
# A new volume takes its owner from the folder that it is mounted on.
RUN ln -s /app/scripts/proofline.js /usr/local/bin/proofline \
 && install -d -o node -g node -m 700 /data /repositories /backups

USER node
ENV PROOFLINE_HOST=0.0.0.0 PROOFLINE_DATA_DIR=/data PROOFLINE_REPOSITORY_DIR=/repositories
ENTRYPOINT ["proofline"]
