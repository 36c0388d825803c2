import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./krechy.ts";
import { needProgram } from "./missing.ts";
import { freePort, spawnServer } from "./servers.ts";

const [, RECIPE] = /```nginx\n(.*?)```/s.exec(readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8"));

/**
 * nginx with TLS and the manual's recipe, which logs every request. It serves the farm under /krechy/ alone, so a
 * forgotten prefix fails.
 */
export async function startTlsProxy(farmUrl, recipe = RECIPE) {
  const [nginx, openssl] = [await needProgram("nginx"), await needProgram("openssl")];
  const [folder, port] = [scratchFolder(), await freePort()];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost
    -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem`;
  execFileSync(openssl.path, request.split(/\s+/), { env: openssl.env, cwd: folder, stdio: "ignore" });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http {
      access_log access.log; ${temporary.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        location / { return 404; }
        ${recipe.replace("http://127.0.0.1:4178", farmUrl)}
      }
    }`,
  );
  const args = ["-e", "stderr", "-p", folder, "-c", join(folder, "nginx.conf")];
  // nginx names its event method once it listens.
  onTestFinished(await spawnServer(nginx, args, "event method"));
  const log = () => readFileSync(join(folder, "access.log"), "utf8");
  return { address: `https://127.0.0.1:${port}/krechy`, certificate: join(folder, "cert.pem"), log };
}
