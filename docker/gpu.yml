# Gives the worker an NVIDIA card: `docker compose -f docker-compose.yml -f docker/gpu.yml up -d --build`.
services:
  worker:
    build: { context: ., target: gpu }
    environment:
      KRECHY_GPU: "on"
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu, graphics, utility] }]
