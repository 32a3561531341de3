import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';

/** Runs a program that must succeed, and gives all that it printed. */
export function tool(program, words, options) {
  const { status, stdout, stderr, error } = spawnSync(program, words, { encoding: 'utf8', ...options });
  assert.equal(status, 0, `${program} ${words.join(' ')}: ${error ?? stdout + stderr}`);
  return stdout + stderr;
}
