// Rounds of every sample game: what is drawn is what the API said.
import assert from 'node:assert/strict';

import { variedRounds } from '../support/variety.mjs';
import { ConsolePage } from './page.mjs';

const MUST_BE_SEEN = [
  ...['spin', 'cascade-step', 'nudge', 'pass', 'free-spin', 'respin', 'wheel', 'pick'].map(
    (name) => `action ${name}`,
  ),
  ...['lines', 'ways', 'cluster', 'scatter', 'expanded', 'prize', 'multiplier'].map(
    (type) => `win ${type}`,
  ),
  ...[
    'clipped block',
    'held',
    'heights',
    'mystery',
    'expanded',
    'lines',
    'value prize',
    'value multiplier',
  ],
];

export function namesOf(game, reels) {
  return reels.map((reel) => reel.map((id) => game.symbols[id - 1]?.name ?? null));
}

/** Places as "row,col", once each and in order. */
const places = (positions) => [...new Set(positions.map(String))].sort();

function readMarks() {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read).sort();
  const place = (mark) =>
    `${mark.closest('.cell').dataset.row},${mark.closest('.cell').dataset.col}`;
  return {
    won: all('#highlights .won', (mark) => mark.dataset.at),
    paylines: all('.payline', String).length,
    payouts: all('#wins b', (payout) => payout.textContent.replaceAll(',', '')),
    values: all('.cell .value', (tag) => `${place(tag)} ${tag.textContent.replaceAll(',', '')}`),
    locked: all('.cell .locked', place),
    sticky: all('.cell .sticky', place),
    spread: all('.cell .spread', place).length,
    choices: all('[data-choice]', (button) => button.dataset.choice),
    landed: [...document.querySelectorAll('#wheel-disc g')].findIndex((each) =>
      each.matches('.landed'),
    ),
    opened: all('.box.opened', String).length,
  };
}

function expectedMarks({ winningLinesDetails: wins, values = [], sticky, pick, ...step }) {
  const worth = ({ kind, value, payout, jackpot }) =>
    jackpot ?? (kind === 'prize' ? payout : `×${value}`);
  return {
    won: places(wins.flatMap(({ positions }) => positions)),
    paylines: wins.filter(({ line }) => line).length,
    payouts: wins.map(({ payout }) => String(payout)).sort(),
    values: values.map((each) => `${each.position} ${worth(each)}`).sort(),
    locked: places(step.holdAndWin?.locked ?? []),
    sticky: places(sticky ? [...sticky.held, ...sticky.cells.map(({ position }) => position)] : []),
    spread: (step.featureSymbol?.expandedReels ?? []).flatMap((col) => step.reels[col]).length,
    choices: (step.choices ?? []).map((choice) => JSON.stringify(choice)).sort(),
    landed: step.action === 'wheel' ? step.wheel.segment : -1,
    opened: step.action === 'pick' ? pick.opened.length : 0,
  };
}

export async function assertShows(shown, game, step) {
  const where = `${game.id}, step ${step.step}`;
  assert.equal(await shown.page.isVisible('#problem'), false, await shown.text('#problem'));
  assert.deepEqual(await shown.drawnNames(), namesOf(game, step.reels), where);
  assert.deepEqual(await shown.page.evaluate(readMarks), expectedMarks(step), where);
  assert.equal(await shown.meter('Total win'), String(step.totalWin), where);
  assert.equal(await shown.meter('Multiplier'), `×${step.multiplier}`, where);
  assert.equal(await shown.meter('Free spins'), String(step.freeSpinsLeft), where);
  const json = JSON.parse(await shown.text('#json'));
  assert.deepEqual({ ...json, ...step }, json, where);
}

/** Plays what playOut found, by clicking. */
export async function playThrough(shown, game, { request, choices, steps }) {
  const toChoose = [...choices];
  await shown.spin(request);
  for (const step of steps) {
    await assertShows(shown, game, step);
    if (step.choices) await shown.choose(toChoose.shift());
    else if (step.next) await shown.click('#forward');
  }
  assert.ok(await shown.page.isDisabled('#forward'));
}

async function assertPaytable(shown, { pays, symbols }) {
  const names = await shown.page.locator('.pays b').allTextContents();
  assert.deepEqual(new Set(names), new Set(symbols.map(({ name }) => name)));
  const entries = pays.flatMap(({ table }) => Object.values(table).flatMap(Object.keys));
  assert.equal(await shown.count('.pays dd'), entries.length);
  assert.equal(await shown.count('.lines li'), pays.flatMap(({ lines = [] }) => lines).length);
}

export async function testSampleGames(t, browser, daemon) {
  const seen = new Set();
  for (const game of (await daemon.get('/v1/games')).body.games) {
    await t.test(game.id, async () => {
      const { rounds, traits } = await variedRounds(daemon, game);
      traits.forEach((trait) => seen.add(trait));
      const shown = await ConsolePage.open(browser, daemon);
      for (const round of rounds) await playThrough(shown, game, round);
      await assertPaytable(shown, game);
      await shown.close();
    });
  }
  assert.deepEqual(
    MUST_BE_SEEN.filter((trait) => !seen.has(trait)),
    [],
  );
}
