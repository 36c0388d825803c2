// node make-secrets.js FOLDER [REDIS_ADDRESS]
// Writes the farm's secrets into one folder for each service. A secret is the one given in its variable, or else the
// one from an earlier run, or else drawn. Plain JavaScript, because it runs in the image as it stands.
import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const [folder, redisAddress = "redis:6379"] = process.argv.slice(2);
if (!folder) {
  console.error("usage: node make-secrets.js FOLDER [REDIS_ADDRESS]");
  process.exit(2);
}

/** @type {(file: string, text: string) => void} */
const save = (file, text) => {
  const path = join(folder, file);
  // Services run as different users, so files are open to all and their folders keep others out.
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, `${text}\n`, { flush: true });
  renameSync(`${path}.new`, path);
};

/** @type {(variable: string, file: string) => string} */
const secret = (variable, file) => {
  const path = join(folder, file);
  const earlier = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
  const value = process.env[variable]?.trim() || earlier || randomBytes(24).toString("hex");
  save(file, value);
  return value;
};

/** @type {(user: string, variable: string) => string} Returns the hash of the password, as Redis takes it. */
const redisUser = (user, variable) => {
  const password = secret(variable, `${user}/redis-password`);
  save(`${user}/redis-url`, `redis://${user}:${encodeURIComponent(password)}@${redisAddress}`);
  return createHash("sha256").update(password).digest("hex");
};

save("prometheus/token", secret("KRECHY_TOKEN", "coordinator/token"));
secret("KRECHY_GRAFANA_PASSWORD", "grafana/password");
const users = readFileSync(new URL("users.acl", import.meta.url), "utf8")
  .replace("COORDINATOR_PASSWORD_SHA256", redisUser("coordinator", "KRECHY_COORDINATOR_PASSWORD"))
  .replace("WORKER_PASSWORD_SHA256", redisUser("worker", "KRECHY_WORKER_PASSWORD"));
save("redis/users.acl", users.trim());
