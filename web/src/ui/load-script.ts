/** What the first view can do without comes in classic scripts, which even a page opened from disk may run. */
import { words } from "../language/language.ts";

const loading = new Map<string, Promise<unknown>>();

/** Runs one of the page's scripts once, and gives the global that it defines. After a failure it tries anew. */
export function loadScript<Value>(file: string, global: string): Promise<Value> {
  const loaded =
    loading.get(file) ??
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: file });
      script.onload = (): void => resolve(Reflect.get(globalThis, global));
      script.onerror = (): void => {
        loading.delete(file);
        reject(new Error(words.language ? words.notLoaded(file) : file));
      };
      document.head.append(script);
    });
  loading.set(file, loaded);
  return loaded as Promise<Value>;
}

/** What the build makes of the code behind an `import()`: a CommonJS module, in a global that is named as its file. */
interface Chunk {
  readonly imports: readonly string[];
  readonly run: (require: typeof requireChunk, exports: object) => void;
}

const modules = new Map<string, object>([["./page.js", Reflect.get(globalThis, "krechyPage")]]);

/** The `require` of the built page. Only `import()` gets a promise: a chunk runs once its own imports are there. */
function requireChunk(file: string): object | Promise<object> {
  return (
    modules.get(file) ??
    loadScript<Chunk>(file, file).then(async ({ imports, run }) => {
      await Promise.all(imports.map(requireChunk));
      if (!modules.has(file)) run(requireChunk, modules.set(file, {}).get(file) as object);
      return requireChunk(file);
    })
  );
}

Object.assign(globalThis, { krechyRequire: requireChunk });
