// Motion, the timeline, links, the journal, errors and keys, on small games made for the purpose.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { KEYS, startDaemon, writeGames } from '../support/daemon.mjs';
import { playOut } from '../support/variety.mjs';
import { ConsolePage, PHONE } from './page.mjs';
import { assertShows, namesOf, playThrough } from './slots.mjs';

const MARKUP = `<img src=x>'"&amp;`;
const TRAVEL = { down: [0, 1], up: [0, -1], left: [-1, 0], right: [1, 0] };

const sliding = (direction) => ({
  format: 1,
  id: direction,
  title: MARKUP,
  grid: { cols: 3, rows: 3 },
  credits: 1,
  symbols: [{ name: MARKUP }, { name: 'B' }, { name: '__proto__' }],
  pays: [{ type: 'anywhere', table: { [MARKUP]: { 1: 3 } } }],
  reelSets: { main: { weights: { B: 1, [MARKUP]: 1 } }, drops: { weights: { B: 1 } } },
  phases: { base: { reels: 'main', cascade: { direction, refill: 'drops' } } },
});
const tall = {
  ...sliding('tall'),
  grid: { cols: 2, rows: 2, bufferAbove: 2, bufferBelow: 2 },
  symbols: [{ name: 'TOWER', height: 2 }, { name: 'B' }, { name: 'C' }],
  pays: [{ type: 'anywhere', table: { TOWER: { 2: 7 } } }],
  reelSets: {
    main: {
      strips: [
        ['B', 'TOWER', 'TOWER', 'C', 'B', 'C', 'C'],
        ['B', 'C'],
      ],
    },
  },
  phases: { base: { reels: 'main', nudge: { award: [0, 1], directions: ['down', 'up'] } } },
};
const GAMES = [...Object.keys(TRAVEL).map(sliding), tall];
const MIDDLE_WINS = '[[2,2,2],[2,1,2],[2,2,2]]';
const TAIL_IN_VIEW = { game: 'tall', bet: 5, seed: "it's", force: { stops: [2, 0] } };

/** Notes where every animation starts from, as a transform. */
function recordMotion() {
  const { animate } = Element.prototype;
  window.starts = [];
  Element.prototype.animate = function (keyframes, timing) {
    if (keyframes[0]?.transform) window.starts.push(keyframes[0].transform);
    return animate.call(this, keyframes, timing);
  };
}

async function cascades(open) {
  const shown = await open('', { reducedMotion: 'no-preference' });
  for (const [game, [right, down]] of Object.entries(TRAVEL)) {
    await shown.spin({ game, bet: 1, force: MIDDLE_WINS });
    if (game === 'down') await shown.page.evaluate(recordMotion);
    await shown.page.evaluate(() => (window.starts = []));
    await shown.click('#forward');
    const start = `translate(${-right * 100}px, ${-down * 100}px)`;
    assert.deepEqual(await shown.page.evaluate(() => window.starts), [start, start], game);
    assert.deepEqual(await shown.drawnNames(), Array(3).fill(['B', 'B', 'B']));
  }
  await shown.close();
}

async function straightThroughWithoutMotion(open) {
  const shown = await open();
  await shown.page.evaluate(recordMotion);
  await shown.page.selectOption('#pace', 'through');
  await shown.spin({ game: 'up', bet: 2, force: MIDDLE_WINS });
  assert.match(await shown.text('#caption'), /sliding up\. The round paid 6\./);
  assert.deepEqual(await shown.page.evaluate(() => window.starts), []);
  await shown.close();
}

async function namesStayText(open) {
  const shown = await open();
  await shown.spin({ game: 'down', bet: 1, force: MIDDLE_WINS });
  assert.equal(await shown.text('#game-title'), MARKUP);
  assert.ok((await shown.text('#wins')).includes(`1 × ${MARKUP}`));
  assert.equal(await shown.count('main img'), 0);
  await shown.click('#finish');
  assert.equal(await shown.count('#timeline li'), 2);
  await shown.close();
}

async function nudgesAndSharing(open, daemon) {
  const game = (await daemon.get('/v1/games/tall')).body;
  const { choices, steps } = await playOut(daemon, TAIL_IN_VIEW);
  const shown = await open('', { reducedMotion: 'no-preference' });
  await playThrough(shown, game, { request: { ...TAIL_IN_VIEW, force: ' 2; 0 ' }, choices, steps });
  assert.equal(await shown.meter('Total win'), '35');

  await shown.click('#timeline li:first-child button');
  await assertShows(shown, game, steps[0]);
  assert.equal(await shown.count('.choice:enabled'), 0);
  await shown.click('#buffers');
  assert.deepEqual(await shown.drawnNames(), namesOf(game, steps[0].frames));
  const curled = JSON.parse(execFileSync('sh', ['-c', await shown.copied('#copy-curl')]));
  assert.deepEqual(curled.frames, steps[0].frames);

  await shown.page.keyboard.press('ArrowRight');
  await shown.idle();
  const { roundId } = JSON.parse(await shown.text('#json'));
  const linked = await open(new URL(await shown.copied('#copy-link')).hash);
  await shown.close();
  await linked.idle();
  await assertShows(linked, game, steps[1]);
  await linked.page.fill('#round-id', ` ${roundId} `);
  await linked.click('#open-round');
  await assertShows(linked, game, steps[0]);
  assert.equal(await linked.text('#marks'), 'Replay');
  assert.equal(await linked.count('.choice.taken'), 1);
  await linked.close();
}

async function errors(open, daemon) {
  const shown = await open('#slots?replay={"game":');
  await shown.idle();
  assert.match(await shown.text('#problem-detail'), /link is cut short/);
  await shown.spin({ game: 'tall', bet: 1, force: '1.5, 2' });
  assert.match(await shown.text('#problem-detail'), /whole numbers/);
  await shown.spin({ game: 'tall', bet: 1, force: '99 0' });
  const { body } = await daemon.post('/v1/spin', {
    game: 'tall',
    bet: 1,
    force: { stops: [99, 0] },
  });
  assert.equal(await shown.text('#problem-detail'), body.detail);
  await shown.spin({ game: 'tall', bet: 1 });
  assert.equal(await shown.page.isVisible('#problem'), false);
  await shown.close(422);
}

async function changedGames(open, daemon) {
  const play = async (game) => (await daemon.post('/v1/spin', { game, bet: 1, seed: 1 })).body;
  const [changed, withdrawn] = [await play('tall'), await play('up')];
  writeGames(daemon.gamesFolder, [{ ...tall, grid: { ...tall.grid, bufferAbove: 1 } }]);
  await daemon.reload();
  const shown = await open(`#slots?round=${changed.roundId}`);
  await shown.idle();
  assert.deepEqual(await shown.drawnNames(), namesOf(tall, changed.reels));
  assert.match(await shown.text('#marks'), /Older version/);
  await shown.page.fill('#round-id', withdrawn.roundId);
  await shown.click('#open-round');
  assert.deepEqual(
    await shown.drawnNames(),
    withdrawn.reels.map((reel) => reel.map((id) => `#${id}`)),
  );
  await shown.close(404);
}

async function keepsItsPlace(open) {
  const shown = await open();
  await shown.spin({ game: 'tall', bet: 1, force: '2 0' });
  const focused = () => shown.page.evaluate(() => document.activeElement.id);
  assert.equal(await focused(), 'spin');
  await shown.choose({ pass: true });
  assert.equal(await focused(), 'back');

  const { seed } = JSON.parse(await shown.text('#json'));
  await shown.page.click('a[href="#letters"]');
  await shown.page.goBack();
  await shown.idle();
  await shown.click('#back');
  const { steps } = JSON.parse(execFileSync('sh', ['-c', await shown.copied('#copy-curl')]));
  assert.equal(steps.at(-1).seed, seed);

  await shown.spin({ game: 'up', bet: 1, seed: `"${seed}",` });
  await shown.page.evaluate(() => document.getElementById('finish').click());
  await shown.idle();
  assert.equal(JSON.parse(await shown.text('#json')).seed, seed);
  await shown.close();
}

async function phone(open) {
  const shown = await open('', PHONE);
  await shown.spin({ game: 'tall', bet: 1, force: '2 0' });
  assert.ok(await shown.fitsTheScreen());
  await shown.choose({ pass: true });
  assert.deepEqual((await shown.drawnNames())[0], ['TOWER', 'C']);
  await shown.close();
}

export async function testTools(t, browser) {
  const daemon = await startDaemon({ games: GAMES });
  const open = (address, options) => ConsolePage.open(browser, daemon, address, options);
  await t.test('cascades slide in all four directions', () => cascades(open));
  await t.test('straight through, with reduced motion', () => straightThroughWithoutMotion(open));
  await t.test('names stay text', () => namesStayText(open));
  await t.test('nudges, buffers, curl, links and the journal', () =>
    nudgesAndSharing(open, daemon),
  );
  await t.test('errors show their detail', () => errors(open, daemon));
  await t.test('the focus, the round and a pasted seed are kept', () => keepsItsPlace(open));
  await t.test('on a phone', () => phone(open));
  await t.test('rounds of a changed or withdrawn game', () => changedGames(open, daemon));
  await daemon.stop();
}

export async function testLiveMode(t, browser) {
  const closed = await startDaemon({ games: GAMES, live: {} });
  t.after(() => closed.stop());
  assert.equal((await closed.get('/')).body.code, 'feature_off');

  const daemon = await startDaemon({ games: GAMES, live: { console: true } });
  t.after(() => daemon.stop());
  const shown = await ConsolePage.open(browser, daemon);
  const enter = async (key) => {
    await shown.page.fill('#key', key);
    await shown.page.keyboard.press('Enter');
  };
  await enter('wrong');
  await shown.page.waitForSelector('#key-problem:not(:empty)');
  await enter(KEYS.qa);
  await shown.idle();
  await shown.page.reload();
  await shown.spin({ game: 'down', bet: 1, force: MIDDLE_WINS });
  assert.equal(await shown.text('#caller'), 'QA · testers');
  const curl = await shown.copied('#copy-curl');
  assert.ok(!curl.includes(KEYS.qa));
  const env = { ...process.env, RGSD_KEY: KEYS.qa };
  assert.equal(JSON.parse(execFileSync('sh', ['-c', curl], { env })).win, 3);
  await shown.close(401);
}
