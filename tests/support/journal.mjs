// A journal for a test: an SQLite file or, with JOURNAL=postgresql, a database on a server that
// lasts as long as the test file.
import path from 'node:path';
import { after } from 'node:test';

import { runCommand, scratchFolder, startDaemon } from './daemon.mjs';
import { output, startPostgres } from './postgres.mjs';
import { GAMES } from './rounds.mjs';

export const DATABASE = process.env.JOURNAL ?? 'sqlite';
export const postgres = DATABASE === 'postgresql' ? await startPostgres() : undefined;
after(() => postgres?.stop());

const REFUSE = postgres
  ? (table, event) => `
      CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE ''no space left''; END';
      CREATE CONSTRAINT TRIGGER refuse_${table}_${event} AFTER ${event} ON ${table}
        INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse();`
  : (table, event) => `
      CREATE TRIGGER refuse_${table}_${event} AFTER ${event} ON ${table}
        BEGIN SELECT RAISE(ABORT, 'no space left'); END;`;
const ALLOW = (table, event) =>
  `DROP TRIGGER refuse_${table}_${event} ${postgres ? `ON ${table}` : ''};`;
const WRITES = [
  ['rounds', 'INSERT'],
  ['rounds', 'UPDATE'],
  ['definitions', 'INSERT'],
  ['journal', 'UPDATE'],
];

class Journal {
  address = postgres?.createDatabase() ?? path.join(scratchFolder(), 'journal.sqlite');

  /** Rows as lines, with | between columns. */
  sql(input) {
    if (postgres) return postgres.sql(this.address, input);
    return output('sqlite3', ['-bail', '-cmd', '.timeout 30000', this.address], { input });
  }

  /** Makes every write fail, and gives the function that mends it. */
  refuseWrites() {
    this.sql(WRITES.map((write) => REFUSE(...write)).join(''));
    return () => this.sql(WRITES.map((write) => ALLOW(...write)).join(''));
  }

  /** The findings of `rgsd audit`, with its exit `status`. */
  audit(...flags) {
    const words = ['audit', '--journal', this.address, '--json', '--simulate', '5e4', ...flags];
    const { status, stdout } = runCommand(words);
    return { status, ...JSON.parse(stdout) };
  }

  /** A live daemon on this journal, which is stopped when the test ends. */
  async serve(context, options = {}) {
    const flags = ['--journal', this.address];
    const daemon = await startDaemon({ games: GAMES, live: {}, flags, ...options });
    context.after(() => daemon.child.signalCode ?? daemon.stop());
    return daemon;
  }
}

export const newJournal = () => new Journal();
