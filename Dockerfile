ARG NODE_VERSION=24

FROM node:${NODE_VERSION}-bookworm-slim AS build
WORKDIR /app

# The manifests come first, so that a change in the source does not install everything again.
COPY package.json package-lock.json ./
COPY shared/package.json shared/
COPY kernel/package.json kernel/
COPY worker/package.json worker/
COPY coordinator/package.json coordinator/
COPY web/package.json web/
COPY cli/package.json cli/
COPY dashboards/package.json dashboards/
RUN npm ci --ignore-scripts --no-audit --no-fund

COPY . .
RUN npm run build

FROM node:${NODE_VERSION}-bookworm-slim AS plain
WORKDIR /app

# Everything but SQLite is bundled into dist.
COPY --from=build /app/node_modules/@photostructure/sqlite node_modules/@photostructure/sqlite
COPY --from=build /app/node_modules/node-gyp-build node_modules/node-gyp-build
COPY --from=build /app/package.json package.json
COPY --from=build /app/LICENSE LICENSE
COPY --from=build /app/docker docker
COPY --from=build /app/dist dist

# A new volume takes its owner from the folder that it is mounted on.
RUN chmod -R a+rX /app \
  && install -m 755 docker/krechy.sh /usr/local/bin/krechy \
  && install -d -o node -g node /data /secrets/redis /secrets/coordinator /secrets/worker \
    /secrets/prometheus /secrets/grafana

# The user `node`, by number, so that an orchestrator can tell that it is not root.
USER 1000:1000
ENV NODE_ENV=production KRECHY_DATA=/data
WORKDIR /data
EXPOSE 4178
ENTRYPOINT ["krechy"]
CMD ["--help"]

# `--target gpu` adds WebGPU, and the libraries that NVIDIA's Vulkan driver needs. The container's runtime mounts that driver.
FROM plain AS gpu
USER root
RUN apt-get update \
  && apt-get install -y --no-install-recommends libvulkan1 libegl1 libxext6 \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/node_modules/webgpu /app/node_modules/webgpu
ENV NVIDIA_DRIVER_CAPABILITIES=graphics,utility
USER 1000:1000

FROM plain
