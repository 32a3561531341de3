import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { startDaemon } from '../support/daemon.mjs';
import { GAMES, LOSING_STOPS, assertOneRound, bare, finish, nudge, ok, refused, without } from '../support/rounds.mjs';

const daemon = await startDaemon({ games: GAMES });
after(() => daemon.stop());
const spin = (body, options) => daemon.post('/v1/spin', { bet: 100, ...body }, options);

test('a round is the same by steps, with auto, by replay and from the journal', async () => {
  const actions = new Set();
  for (let seed = 0; seed < 40; seed++) {
    const mode = seed % 5 === 0 ? 'bonus' : undefined;
    const steps = await assertOneRound(daemon, { game: 'busy', bet: 100, seed, mode });
    for (const step of steps) actions.add(step.action);
  }
  assert.deepEqual([...actions].sort(), ['cascade-step', 'free-spin', 'nudge', 'spin']);
});

test('so is a round of every sample game, in every mode', async (context) => {
  const samples = await startDaemon();
  context.after(() => samples.stop());
  const { games } = await ok(samples.get('/v1/games'));
  assert.ok(games.length >= 5);
  for (const { id } of games) {
    const { modes } = await ok(samples.get(`/v1/games/${id}`));
    const names = Object.keys(modes);
    for (const [seed, name] of [...names, ...names].entries()) {
      await assertOneRound(samples, { game: id, bet: 100, seed, mode: name });
    }
  }
});

test('a forced landing is one of the inputs', async () => {
  const steps = await assertOneRound(daemon, { game: 'nudger', bet: 100, seed: 1, force: LOSING_STOPS });
  assert.deepEqual(steps[0].stops, LOSING_STOPS.stops);
  assert.deepEqual(steps.at(-1).replay.force, LOSING_STOPS);
});

test('rounds with no seed differ, and their ids are UUIDs in order of time', async () => {
  const steps = [];
  while (steps.length < 20) steps.push(await ok(spin({ game: 'plain' })));
  const ids = steps.map((step) => step.roundId);
  assert.equal(new Set(steps.map((step) => step.seed)).size, 20);
  assert.deepEqual([...new Set(ids)].sort(), ids);
  assert.match(ids[0], /^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
});

test('a cascade with nothing to clear changes nothing', async () => {
  const first = await ok(spin({ game: 'nudger', force: LOSING_STOPS }));
  const same = await ok(daemon.post('/v1/cascade-step', { token: first.token }));
  for (const field of ['reels', 'step', 'next', 'choices']) assert.deepEqual(same[field], first[field]);
  assert.deepEqual([same.hadRemoval, same.win, same.stops], [false, 0, undefined]);
  const won = await ok(daemon.post('/v1/nudge', { token: same.token, ...nudge(2) }));
  assert.deepEqual([won.step, won.totalWin, won.next], [1, 1000, null]);
  const ended = await ok(daemon.post('/v1/cascade-step', { token: won.token, auto: true }));
  assert.deepEqual([ended.steps.length, ended.steps[0].win, ended.totalWin], [1, 0, 1000]);
});

test('any other action out of turn names the one expected', async () => {
  const { token } = await ok(spin({ game: 'loser' }));
  for (const route of ['free-spin', 'respin', 'wheel', 'pick']) {
    await refused(daemon.post(`/v1/${route}`, { token }), 409, 'out_of_turn', /expects nudge/);
  }
  const last = await ok(daemon.post('/v1/nudge', { token, pass: true }));
  await refused(daemon.post('/v1/nudge', { token: last.token }), 409, 'out_of_turn', /ended/);
});

test('a choice that is not on offer uses up nothing', async () => {
  const { token } = await ok(spin({ game: 'loser' }));
  for (const choice of [{}, nudge(3), { ...nudge(0), direction: 'up' }, { box: 0 }]) {
    await refused(daemon.post('/v1/nudge', { token, ...choice }), 422, 'invalid_choice', /offer/);
  }
  const step = await ok(daemon.post('/v1/nudge', { token, ...nudge(1) }));
  const again = await ok(daemon.post('/v1/nudge', { token, ...nudge(1) }));
  assert.deepEqual(without(again, 'token'), without(step, 'token'));
});

test('a token with any byte changed is refused', async () => {
  const { token } = await ok(spin({ game: 'loser' }));
  const bytes = Buffer.from(token, 'base64url');
  const forgeries = [token.slice(0, -1), token.slice(1), `${token}A`, `${token} `, '', 7, null];
  for (const place of bytes.keys()) {
    const changed = Buffer.from(bytes);
    changed[place] ^= 1 << (place % 8);
    forgeries.push(changed.toString('base64url'));
  }
  for (const forged of forgeries) {
    await refused(daemon.post('/v1/nudge', { token: forged, pass: true }), 422, 'invalid_token');
  }
  await ok(daemon.post('/v1/nudge', { token, pass: true }));
});

async function allPages(fetchFrom) {
  const pages = [await ok(fetchFrom(0))];
  while (pages.at(-1).more) pages.push(await ok(fetchFrom(pages.at(-1).steps.at(-1).step + 1)));
  assert.ok(pages.length > 1 && pages.slice(0, -1).every((page) => page.next !== null));
  return pages;
}

test('the longest round fits in a token and in a replay, and comes in pages', async () => {
  const { roundId } = await ok(spin({ game: 'marathon', mode: 'long' }));
  await ok(daemon.post(`/v1/rounds/${roundId}/complete`, ''));
  const pages = await allPages((from) => daemon.get(`/v1/rounds/${roundId}?fromStep=${from}`));
  const steps = pages.flatMap((page) => page.steps);
  const { replay, capped } = steps.at(-1);
  assert.deepEqual([steps.length, capped, replay.choices.length], [5000, true, 4705]);
  const replayed = await allPages((fromStep) => daemon.post('/v1/replay', { ...replay, fromStep }));
  assert.deepEqual(replayed.flatMap((page) => page.steps), steps.map(bare));
  const { token } = pages.at(-1);
  assert.ok(token.length < 14_000);
  assert.equal((await ok(daemon.post('/v1/cascade-step', { token }))).step, 4999);
});

test('auto stops after a mebibyte, and its token goes on from there', async (context) => {
  const game = { ...GAMES[0], modes: { long: { credits: 2, phase: 'base', spins: 4000 } } };
  const server = await startDaemon({ games: [game] });
  context.after(() => server.stop());
  const first = await server.post('/v1/spin', { game: game.id, bet: 2, mode: 'long', auto: true });
  assert.ok(first.body.more && first.text.length > 2 ** 20 && first.text.length < 2 ** 20 + 4096);
  const steps = await finish(server, first.body, { auto: true });
  assert.deepEqual(steps.map((step) => step.step), [...Array(4000).keys()]);
});

test('a replay names a version and rules that are known', async () => {
  const { replay } = await ok(spin({ game: 'plain' }));
  const replayWith = (fields) => daemon.post('/v1/replay', { ...replay, ...fields });
  await ok(replayWith({ gameHash: replay.gameHash.toUpperCase() }));
  for (const fields of [{ gameHash: '0'.repeat(64) }, { gameHash: 'abc' }, { game: 'busy' }]) {
    await refused(replayWith(fields), 422, 'unknown_game_version');
  }
  await refused(replayWith({ game: 'plane' }), 404, 'unknown_game', /did you mean "plain"/);
  await refused(replayWith({ rules: 2 }), 503, 'newer_version');
});

test('no malformed request gets a 5xx', async () => {
  const { token, roundId } = await ok(spin({ game: 'loser' }));
  const round = { game: 'nudger', bet: 100, mode: 'base', seed: 1, force: LOSING_STOPS };
  const bodies = {
    spin: { ...round, auto: true, player: 'p', currency: 'EUR', lines: undefined },
    replay: { ...round, gameHash: undefined, fromStep: 0, choices: [nudge(0)] },
    nudge: { token, auto: false, ...nudge(0), pass: undefined, box: undefined },
    'cascade-step': { token, auto: false, extra: undefined },
  };
  const odd = [null, true, -1, 0, 0.5, 2 ** 53, 1e300, '', ' ', '\0', "'; --", 'é'.repeat(999)];
  odd.push([], [[]], [null], {}, { stops: [0.5] }, { reels: [[1]] });
  let sent = 0;
  for (const [route, body] of Object.entries(bodies)) {
    const changed = Object.keys(body).flatMap((name) => odd.map((value) => ({ ...body, [name]: value })));
    for (const request of [...odd, ...changed]) {
      const headers = { 'idempotency-key': `odd-${sent++}` };
      const reply = await daemon.post(`/v1/${route}`, JSON.stringify(request), { headers });
      assert.ok(reply.status < 500 && (reply.status === 200 || reply.body.detail), reply.text);
    }
  }
  const names = ['player', 'idempotencyKey', 'status', 'from', 'to', 'order', 'limit', 'cursor'];
  for (const text of ['', '%00', '%ff', '%', '-1', '9'.repeat(400), '0000-00-00', '%27']) {
    const targets = names.map((name) => `/v1/rounds?${name}=${text}`);
    targets.push(`/v1/rounds/${text}`, `/v1/rounds/${roundId}?fromStep=${text}`);
    for (const target of targets) assert.ok((await daemon.get(target)).status < 500, target);
  }
});
