/** The rows of one hunt's catalogue. The archive strategy decides which are kept and which is visited. */
import { type FamilyShelf, movesCodec, pointsCodec } from "@krechy/shared";
import { type Database, fromJson, toJson } from "./database.ts";

export function familyShelf(db: Database, huntId: number): FamilyShelf {
  return {
    load() {
      const sql =
        "SELECT id, key, neighbourhood, score, visits, effort FROM families WHERE hunt_id = @huntId ORDER BY id";
      return db.all(sql, { huntId });
    },
    insert(row, { start, moves }) {
      const sql = `INSERT INTO families (hunt_id, key, neighbourhood, score, visits, effort, start, moves)
        VALUES (@huntId, @key, @neighbourhood, @score, @visits, @effort, @start, @moves)`;
      const game = { start: toJson(pointsCodec, start), moves: toJson(movesCodec, moves) };
      return db.run(sql, { huntId, ...row, ...game }).lastInsertRowid;
    },
    update({ id, visits, effort }) {
      db.run("UPDATE families SET visits = @visits, effort = @effort WHERE id = @id", { id, visits, effort });
    },
    remove: ({ id }) => void db.run("DELETE FROM families WHERE id = @id", { id }),
    gameOf({ id }) {
      const row = db.get("SELECT start, moves FROM families WHERE id = @id", { id }) as Record<
        "start" | "moves",
        string
      >;
      return { start: fromJson(pointsCodec, row.start), moves: fromJson(movesCodec, row.moves) };
    },
  };
}
