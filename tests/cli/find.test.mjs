import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { after, before, describe, it, test } from 'node:test';

import { runCommand, startDaemon } from '../support/daemon.mjs';
import { LAB_GAME, output, refused, saved } from '../support/lab.mjs';

const find = (...flags) => JSON.parse(output('find', LAB_GAME, '--json', ...flags)).found;
const wins = (steps) => steps.flatMap((step) => step.winningLinesDetails);
const initials = (steps) => steps.map(({ action }) => action[0]).join('');

// Flags, and what the daemon's steps must then show. The bet is 2, and the symbols are A, B, C, S.
const CASES = [
  ['--max-win 0', ({ totalWin }) => totalWin === 0],
  ['--min-win 0.5 --max-win 0.5', ({ totalWin }) => totalWin === 1],
  ['--min-win 7 --max-win 8 --bet 200', ({ totalWin }) => totalWin >= 1400 && totalWin <= 1600],
  ['--capped', ({ steps }) => steps.at(-1).capped],
  ['--phase free', ({ steps }) => steps.some(({ phase }) => phase === 'free')],
  ['--cascades 3 --mode buy', ({ steps }) => /^s/.test(initials(steps)) && /ccc/.test(initials(steps))],
  ['--nudge --strategy random', ({ steps }) => steps.some((step) => step.nudge)],
  ['--action nudge --strategy pass', ({ steps }) => steps[1].action === 'nudge' && !steps[1].nudge],
  ['--symbol B --count 2', ({ steps }) => wins(steps).some((w) => w.symbol === 2 && w.count === 2)],
  ['--symbol B --min-count 3', ({ steps }) => wins(steps).some((w) => w.symbol === 2 && w.count === 3)],
  ['--win-type scatter', ({ steps }) => wins(steps).some(({ type }) => type === 'scatter')],
];

describe('with a daemon', () => {
  const game = JSON.parse(fs.readFileSync(LAB_GAME));
  const awkward = `it's "$(id)" \\ \`id\` !`;
  const quoted = { ...game, id: 'quoted', modes: { [awkward]: game.modes.buy } };
  const pick = { symbol: 'S', count: 2, boxes: 5, picks: 2, prizes: [{ weight: 1, credits: 1 }] };
  const picking = { ...game, id: 'picking', phases: { ...game.phases, base: { reels: 'main', pick } } };
  let daemon;
  before(async () => {
    daemon = await startDaemon({ games: [game, quoted, picking] });
  });
  after(() => daemon.stop());

  for (const [flags, holds] of CASES) {
    it(`replays what ${flags} found`, async () => {
      const found = find(...flags.split(' '), '--limit', '8');
      assert.equal(new Set(found.map(({ seed }) => seed)).size, 8);
      for (const { replay, totalWin, steps } of found) {
        const { body } = await daemon.post('/v1/replay', replay);
        assert.deepEqual([body.totalWin, body.steps.length, body.next], [totalWin, steps, null]);
        assert.ok(holds(body), JSON.stringify(replay));
      }
    });
  }

  it('replays a mechanic, with the boxes that were opened', async () => {
    const search = (...flags) => output('find', saved(picking), '--json', '--strategy', 'random', ...flags);
    const found = search('--mechanic', 'pick');
    assert.equal(search('--action', 'pick'), found);
    assert.equal(search('--win-type', 'pick'), found);
    for (const { replay, totalWin } of JSON.parse(found).found) {
      const { body } = await daemon.post('/v1/replay', replay);
      assert.deepEqual([initials(body.steps).slice(0, 3), body.totalWin], ['spp', totalWin]);
    }
  });

  it('prints a script that a shell runs as it is', () => {
    const flags = ['--mode', awkward, '--limit', '1', '--url', `${daemon.url}/`];
    const script = output('find', saved(quoted), '--min-win', '6', '--max-win', '6', ...flags);
    assert.match(script, /^# [0-9a-f]{64} wins 6 times the bet in \d+ steps\ncurl /);
    const reply = execFileSync('sh', { input: script, env: { PATH: process.env.PATH } });
    const { totalWin, steps } = JSON.parse(reply);
    assert.deepEqual([totalWin, steps[0].mode], [12, awkward]);
  });
});

test('the finds are the first in order, on any number of threads', () => {
  const flags = ['--cascades', '2', '--strategy', 'random'];
  const many = find(...flags, '--limit', '60', '--threads', '1');
  assert.deepEqual(find(...flags, '--limit', '60', '--threads', '5'), many);
  assert.deepEqual(find(...flags), many.slice(0, 3));
  assert.notDeepEqual(find(...flags, '--seed', 'other'), many.slice(0, 3));
});

test('a symbol that only triggers is found', () => {
  const game = JSON.parse(fs.readFileSync(LAB_GAME));
  const unpaid = saved({ ...game, pays: game.pays.slice(0, 1) });
  const search = (...flags) => output('find', unpaid, ...flags);
  assert.equal(search('--symbol', 'S', '--count', '3'), search('--phase', 'free'));
});

test('the search stops at its bound', () => {
  refused(1, /found 0 of 3 in 2500 tries/, 'find', LAB_GAME, '--symbol', 'C', '--tries', '2500');
  const passing = ['--nudge', '--strategy', 'pass', '--tries', '2500'];
  refused(1, /found 0 of 3/, 'find', LAB_GAME, ...passing);
  const { status, stdout, stderr } = runCommand(['find', LAB_GAME, '--tries', '2']);
  assert.deepEqual([status, stdout.match(/^curl/gm).length], [0, 2]);
  assert.match(stderr, /found 2 of 3 in 2 tries/);
});

test('conditions that cannot be used or met are refused at once', () => {
  const refuses = (status, message, flags) => refused(status, message, 'find', LAB_GAME, ...flags.split(' '));
  refuses(1, /--phase "fre" is not known; did you mean "free"/, '--phase fre');
  refuses(1, /--symbol "WILD" is not known; use one of: A, B, C, S/, '--symbol WILD');
  refuses(1, /did you mean "free-spin"/, '--action freespin');
  refuses(1, /did you mean "lines"/, '--win-type line');
  refuses(1, /--mechanic "magic" is not known/, '--mechanic magic');
  refuses(1, /no round of this mode has that mechanic/, '--mechanic wheel');
  refuses(1, /no round of this mode has that action/, '--action wheel');
  refuses(1, /no round of this mode has that type of win/, '--win-type cluster');
  refuses(1, /cap is 9 bets/, '--min-win 10');
  refuses(1, /--bet.*nearest bets are 2 and 4/, '--bet 3');
  refuses(2, /above --max-win/, '--min-win 3 --max-win 2');
  refuses(2, /number of bets/, '--min-win 1,5');
  refuses(2, /number of bets/, '--max-win nan');
  refuses(2, /not both/, '--count 3 --min-count 3');
  refuses(2, /--url/, '--url -o');
  const game = JSON.parse(fs.readFileSync(LAB_GAME));
  const plain = saved({ ...game, phases: { base: { reels: 'main' } }, modes: undefined });
  refused(1, /no round of this mode has cascades/, 'find', plain, '--cascades', '1');
  refused(1, /no round of this mode has nudges/, 'find', plain, '--nudge');
});
