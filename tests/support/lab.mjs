// What the tests of simulate, merge and find share.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import { ROOT, runCommand, scratchFolder } from './daemon.mjs';

export const FIXTURES = path.join(ROOT, 'tests/fixtures/simulation');
/** A small game with nudges, a cascading feature, a bought mode and a cap within reach. */
export const LAB_GAME = path.join(FIXTURES, 'game.json');

/** The standard output of a command that must succeed. */
export function output(...words) {
  const { status, stdout, stderr } = runCommand(words);
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Checks that a command prints no result, exits with `status`, and says why. */
export function refused(status, message, ...words) {
  const result = runCommand(words);
  assert.match(result.stderr, message);
  assert.deepEqual([result.status, result.stdout], [status, '']);
}

/** Saves text, or an object as JSON, in a new file, and returns its path. */
export function saved(content) {
  const file = path.join(scratchFolder(), 'saved.json');
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

export const near = (actual, expected, margin) =>
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not ${expected} ± ${margin}`);

// Each of two reels shows A one time in four, so 1 spin in 16 wins 24 credits, or 12 bets.
export const PAIR = {
  format: 1,
  id: 'pair',
  title: 'Pair',
  grid: { cols: 2, rows: 1, bufferAbove: 1 },
  credits: 2,
  symbols: [{ name: 'A' }, { name: 'B' }],
  pays: [{ type: 'lines', lines: [[0, 0]], table: { A: { 2: 24 } } }],
  reelSets: { main: { strips: Array(2).fill(['A', 'B', 'B', 'B']) } },
  phases: { base: { reels: 'main' } },
  modes: { four: { credits: 12, phase: 'base', spins: 4 } },
};
