/** What can be checked of the image and the Compose file with no container engine. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { HEARTBEATS_KEY, KERNEL_SIGNATURE, LEASE_KEY, NOTICE_KEY, RECALLED_KEY } from "@krechy/shared";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { startCoordinator, startWorker } from "./support/farm.ts";
import { CLEAN_ENV, scratchFolder } from "./support/krechy.ts";
import { skipIfMissing } from "./support/missing.ts";
import { MissingProgram, obtainProgram } from "./support/programs.ts";
import { startRedis } from "./support/redis.ts";
import { REDIS_IMAGE } from "./support/redis-container.ts";
import { freePort } from "./support/servers.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const { services } = parse(read("docker-compose.yml"), { merge: true });

/** Returns a function that reads one of the files made. */
function makeSecrets(folder, given = {}, redisAddress = []) {
  const script = join(ROOT, "docker", "make-secrets.js");
  execFileSync(process.execPath, [script, folder, ...redisAddress], { env: { ...CLEAN_ENV, ...given } });
  return (file) => readFileSync(join(folder, file), "utf8").trim();
}

describe("docker-compose.yml", () => {
  test("Compose reads it: ports on loopback unless configured, and the hunt from KRECHY_HUNT", async () => {
    const hasPlugin = spawnSync("docker", ["compose", "version"]).status === 0;
    const program = hasPlugin ? { path: "docker" } : await skipIfMissing(obtainProgram("docker-compose"));
    const compose = (args, settings = {}) =>
      execFileSync(program.path, hasPlugin ? ["compose", ...args] : args, {
        cwd: ROOT,
        env: { ...CLEAN_ENV, COMPOSE_DISABLE_ENV_FILE: "1", ...settings },
        encoding: "utf8",
      });
    if (compose(["version", "--short"]).startsWith("1.")) {
      await skipIfMissing(Promise.reject(new MissingProgram("The tests need Docker Compose 2 or later, not 1.")));
    }
    const resolve = (settings) => JSON.parse(compose(["config", "--format", "json"], settings)).services;
    const withCard = compose(["-f", "docker-compose.yml", "-f", "docker/gpu.yml", "config", "--format", "json"]);
    expect(JSON.parse(withCard).services.worker).toMatchObject({ build: { target: "gpu" }, command: ["worker"] });
    const addresses = (resolved) =>
      Object.entries(resolved).flatMap(([name, { ports = [] }]) =>
        ports.map(({ host_ip, published }) => `${name} ${host_ip}:${published}`),
      );

    const plain = resolve();
    expect(plain.coordinator.command).toEqual(["coordinator", "--start"]);
    expect(addresses(plain)).toEqual([
      "coordinator 127.0.0.1:4178",
      "grafana 127.0.0.1:3000",
      "prometheus 127.0.0.1:9090",
      "redis 127.0.0.1:6379",
    ]);
    expect(plain.grafana.environment.GF_AUTH_ANONYMOUS_ENABLED).toBe("false");
    const passed = {
      KRECHY_NOTIFY: "https://example.org/hook",
      KRECHY_ADDRESS: "https://example.org/",
      KRECHY_PUBLIC: "true",
    };
    const { coordinator, grafana } = resolve(passed);
    expect(coordinator.environment).toMatchObject(passed);
    expect(grafana.environment.GF_AUTH_ANONYMOUS_ENABLED).toBe("true");
    const set = resolve({ KRECHY_HUNT: "--variant 5D --time 7d", KRECHY_BIND: "0.0.0.0", KRECHY_PORT: "80" });
    expect(set.coordinator.command).toEqual(["coordinator", "--start", "--variant", "5D", "--time", "7d"]);
    expect(addresses(set)).toEqual([
      "coordinator 0.0.0.0:80",
      "grafana 0.0.0.0:3000",
      "prometheus 127.0.0.1:9090",
      "redis 127.0.0.1:6379",
    ]);
  });

  test("every lasting service restarts, has a health check, and sees no secrets but its own", () => {
    for (const [name, { restart, healthcheck, volumes }] of Object.entries(services)) {
      if (name === "secrets") continue;
      expect([restart, healthcheck.test.length > 1], name).toEqual(["unless-stopped", true]);
      for (const volume of volumes.filter((each) => each.includes("secrets"))) {
        expect(volume).toBe(`${name}-secrets:/secrets/${name}:ro`);
      }
    }
  });

  test("every file that a service is pointed to will be there", () => {
    const folder = scratchFolder();
    makeSecrets(join(folder, "secrets"));
    const [provider] = parse(read("dashboards/grafana/provisioning/dashboards/krechy.yml")).providers;
    const inFiles = {
      redis: read("docker/redis.conf"),
      prometheus: read("dashboards/prometheus/compose.yml"),
      grafana: provider.options.path,
    };
    const checked = [];
    for (const [name, { volumes, command, environment }] of Object.entries(services)) {
      const mounts = volumes.map((volume) => volume.split(":"));
      for (const [source] of mounts) if (source.startsWith(".")) expect(existsSync(join(ROOT, source))).toBe(true);
      const settings = JSON.stringify([command, environment, inFiles[name]]);
      for (const path of settings.match(/\/(secrets|etc\/krechy)\/[\w./-]+/g) ?? []) {
        const [source, target] = mounts.find((mount) => path.startsWith(mount[1]));
        const onHost = source.startsWith(".") ? join(ROOT, source, posix.relative(target, path)) : join(folder, path);
        expect(existsSync(onHost), `${name}: ${path}`).toBe(true);
        checked.push(path);
      }
    }
    expect(checked).toHaveLength(10);
  });

  test("the services know each other by their names and ports, and the tests use the same Redis", () => {
    const addressOf = (name) => `${name}:${services[name].ports[0].split(":").at(-1)}`;
    const inCompose = parse(read("dashboards/prometheus/compose.yml"));
    const [job] = inCompose.scrape_configs;
    const withoutToken = { ...inCompose, scrape_configs: [{ ...job, authorization: undefined }] };
    expect(withoutToken).toEqual(parse(read("dashboards/prometheus/prometheus.yml")));
    const [source] = parse(read("dashboards/grafana/provisioning/datasources/krechy.yml")).datasources;
    expect(job.static_configs[0].targets).toEqual([addressOf("coordinator")]);
    expect(source.url).toBe(`http://${addressOf("prometheus")}`);
    expect(new URL(makeSecrets(scratchFolder())("worker/redis-url")).host).toBe(addressOf("redis"));
    expect(services.redis.image).toBe(REDIS_IMAGE);
  });
});

test("the Dockerfile installs from the manifest of every workspace, before it copies the source", () => {
  const [beforeInstall] = read("Dockerfile").split("RUN npm ci");
  const copied = [...beforeInstall.matchAll(/^COPY (.+) \S+$/gm)].flatMap(([, sources]) => sources.split(" "));
  const manifests = JSON.parse(read("package.json")).workspaces.map((name) => `${name}/package.json`);
  expect(copied).toEqual(["package.json", "package-lock.json", ...manifests]);
});

test("the files that the Dockerfile copies are enough to hunt with", () => {
  const app = scratchFolder();
  for (const [, source, target] of read("Dockerfile")
    .split("AS gpu")[0]
    .matchAll(/^COPY --from=build \/app\/(\S+) (\S+)$/gm)) {
    cpSync(join(ROOT, source), join(app, target), { recursive: true, dereference: true });
  }
  const hunt = ["hunt", "--strategy", "random", "--max-moves", "1000", "--threads", "1", "--no-web", "--json"];
  const options = { cwd: app, env: { ...CLEAN_ENV, NODE_PATH: "" }, stdio: "pipe" };
  const output = execFileSync(process.execPath, ["dist/bin/krechy.js", ...hunt], options);
  expect(JSON.parse(output)).toMatchObject({ stoppedBy: "moves" });
});

test("secrets are drawn once and kept, and one that is given takes their place", () => {
  const files = ["coordinator/token", "coordinator/redis-password", "worker/redis-password", "grafana/password"];
  const folder = scratchFolder();
  const drawn = files.map(makeSecrets(folder));
  expect(new Set([...drawn, ...files.map(makeSecrets(scratchFolder()))]).size).toBe(8);
  for (const secret of drawn) expect(secret).toMatch(/^[\da-f]{48}$/);
  expect(files.map(makeSecrets(folder, { KRECHY_TOKEN: "" }))).toEqual(drawn);
  expect(files.map(makeSecrets(folder, { KRECHY_TOKEN: "mine" }))).toEqual(drawn.with(0, "mine"));
  expect(files.map(makeSecrets(folder))).toEqual(drawn.with(0, "mine"));
});

function connect(url) {
  const client = new Redis(url, { enableReadyCheck: false, retryStrategy: null }).on("error", () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

/** A Redis with the settings and users that Compose gives it. */
async function startComposeRedis() {
  const folder = scratchFolder();
  const port = await freePort();
  const secret = makeSecrets(folder, { KRECHY_WORKER_PASSWORD: `p@ss #1/"$&'%ż` }, [`127.0.0.1:${port}`]);
  const config = join(folder, "redis.conf");
  writeFileSync(
    config,
    read("docker/redis.conf").replace(/\/secrets\S+/, JSON.stringify(join(folder, "redis/users.acl"))),
  );
  const redis = await startRedis({ local: true, port, args: ["--include", config] });
  return { redis, secret };
}

test("Redis keeps a transaction through SIGKILL, though its default user is off", async () => {
  const { redis, secret } = await startComposeRedis();
  await connect(secret("coordinator/redis-url")).multi().set("first", 1).set("second", 2).exec();
  await redis.restart();
  expect(await connect(secret("coordinator/redis-url")).mget("first", "second")).toEqual(["1", "2"]);
});

test("under docker/users.acl a worker does all its work, and can do no more", async () => {
  const { redis, secret } = await startComposeRedis();
  const owner = connect(secret("coordinator/redis-url"));
  const coordinator = await startCoordinator(secret("coordinator/redis-url"), scratchFolder());
  const workerStates = async () => (await coordinator.get("/api/workers")).map(({ state }) => state);
  const calls = async (command) => (await owner.info("commandstats")).includes(`cmdstat_${command}:`);

  // It waits idle, finishes jobs, renews a long one's lock, clears up after a killed worker, obeys a recall, and leaves.
  const worker = startWorker(secret("worker/redis-url"), "attic");
  await expect.poll(workerStates).toEqual(["idle"]);
  await coordinator.post("/api/hunts", { strategy: "backtrack", maxMoves: 100_000 });
  await expect.poll(async () => (await coordinator.hunt(1)).stoppedBy).toBe("moves");
  await coordinator.post("/api/hunts", { seed: 1 });
  const doomed = startWorker(secret("worker/redis-url"), "shed");
  await expect.poll(workerStates).toEqual(["working", "working"]);
  await doomed.kill();
  coordinator.skip(10);
  await expect.poll(workerStates).toEqual(["working", "gone"]);
  await coordinator.post("/api/hunts/2/pause");
  await expect.poll(workerStates).toEqual(["idle", "gone"]);
  await expect
    .poll(() => owner.exists(["active", "wait"].map((list) => `krechy:orders:${KERNEL_SIGNATURE}:${list}`)))
    .toBe(0);
  await coordinator.post("/api/hunts/2/resume");
  await expect.poll(workerStates).toEqual(["working", "gone"]);
  expect(await worker.kill("SIGTERM")).toMatchObject({ code: 0 });
  expect([await calls("smismember"), await calls("bzpopmin")]).toEqual([true, true]);
  expect(await owner.acl("LOG")).toEqual([]);
  expect(await owner.config("GET", "maxmemory-policy")).toEqual(["maxmemory-policy", "noeviction"]);

  const asWorker = connect(secret("worker/redis-url"));
  for (const command of [
    ["FLUSHALL"],
    ["FLUSHDB"],
    ["KEYS", "*"],
    ["CONFIG", "GET", "*"],
    ["CLIENT", "LIST"],
    ["GET", LEASE_KEY],
    ["SET", LEASE_KEY, "mine"],
    ["SET", NOTICE_KEY, "{}"],
    ["SADD", RECALLED_KEY, "job-1"],
    ["DEL", HEARTBEATS_KEY],
    ["SET", "elsewhere", "1"],
  ]) {
    await expect(asWorker.call(...command), command.join(" ")).rejects.toThrow("NOPERM");
  }
  await expect(asWorker.eval("return redis.call('FLUSHALL')", 0)).rejects.toThrow(/can't run|no permissions/);
  await expect(connect(redis.url).ping()).rejects.toThrow(/NOAUTH|closed/);
});
