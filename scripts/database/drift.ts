import { readFile } from "node:fs/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import type { QueryArrayConfig } from "pg";
import { withConnection } from "./connection";
import { migrate, type Migration } from "./migrations";
import { startScratchPostgres } from "./scratch-postgres";

const POSTGRES_TYPE = { char: 18, text: 25 };

type Adapter = Awaited<ReturnType<PrismaPg["connect"]>>;

/**
 * The SQL that takes a database from `migrations` to prisma/schema.prisma, if they differ. This uses Prisma's
 * WebAssembly engine, because `prisma migrate` downloads a native one from outside the npm registry.
 */
export async function findDrift(migrations: Migration[]): Promise<string | undefined> {
  const postgres = await startScratchPostgres();
  try {
    await withConnection(postgres.url, (db) => migrate(db, migrations));
    return await compare(postgres.url, await readFile("prisma/schema.prisma", "utf8"));
  } finally {
    await postgres.discard();
  }
}

async function compare(connectionString: string, schema: string): Promise<string | undefined> {
  await loadEngine();
  const factory = new PrismaPg({ connectionString });
  const adapter = await factory.connect();
  teachCharType(adapter);
  factory.connect = async () => adapter;
  try {
    const engine = await bindings.SchemaEngine.new(
      { datamodels: [["schema.prisma", schema]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(factory),
    );
    const files = [{ path: "schema.prisma", content: schema }];
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : (stdout ?? "");
  } finally {
    await adapter.dispose();
  }
}

async function loadEngine(): Promise<void> {
  const binary = await readFile(new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm")));
  const imports = { "./schema_engine_bg.js": bindings as unknown as WebAssembly.ModuleImports };
  const { instance } = await WebAssembly.instantiate(binary, imports);
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
}

/** Postgres's catalogues use its one-byte type "char", which the adapter cannot read and the engine needs. */
function teachCharType(adapter: Adapter): void {
  const pool = adapter.underlyingDriver();
  const query = pool.query.bind(pool);
  Object.assign(pool, {
    async query(statement: QueryArrayConfig, values?: unknown[]) {
      const result = await query(statement, values);
      for (const field of result.fields) {
        if (field.dataTypeID === POSTGRES_TYPE.char) field.dataTypeID = POSTGRES_TYPE.text;
      }
      return result;
    },
  });

  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (statement) => {
    const result = await queryRaw(statement);
    const column = result.columnNames.indexOf("constraint_type");
    if (column >= 0) result.columnTypes[column] = ColumnTypeEnum.Character;
    return result;
  };
}
