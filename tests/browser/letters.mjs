// A letter game by mouse, keyboard and touch, beside the same game played through the API.
import assert from 'node:assert/strict';

import { Client } from '../../server/console/client.mjs';
import { ConsolePage, PHONE } from './page.mjs';

const SEED = '7';
const tile = (position) => `.tile[data-position="${position}"]`;

class Twins {
  static async deal(browser, daemon, options) {
    const twins = new Twins();
    twins.client = new Client({ url: daemon.url });
    twins.shown = await ConsolePage.open(browser, daemon, '#letters', options);
    await twins.shown.page.fill('#letter-seed', SEED);
    await twins.shown.click('#letter-new');
    await twins.follow('new', { seed: SEED });
    return twins;
  }

  /** Makes the move that the page has just made, and compares the boards. */
  async follow(operation, body) {
    ({ token: this.token, view: this.view } = await this.client.letters(operation, {
      token: this.token,
      ...body,
    }));
    await this.shown.idle();
    const drawn = await this.shown.page.$$eval('.tile', (tiles) =>
      tiles
        .sort((a, b) => a.offsetLeft - b.offsetLeft || a.offsetTop - b.offsetTop)
        .map((each) => ({
          id: Number(each.dataset.id),
          letter: each.firstChild.textContent,
          kind: each.classList[1],
        })),
    );
    assert.deepEqual(drawn, this.view.tiles);
    assert.equal(await this.shown.meter('Score'), String(this.view.score));
  }

  /** `trace` enters the hint's path on the page, and plays it. */
  async playHint(trace) {
    const { path } = (await this.client.letters('hint', { token: this.token })).hint;
    await trace(this.shown.page, path, this.view);
    await this.follow('play', { path });
  }
}

async function byDragging(page, path) {
  await page.hover(tile(path[0]));
  await page.mouse.down();
  for (const position of path.slice(1)) await page.hover(tile(position));
  await page.mouse.up();
}

async function byKeyboard(page, path, { rows }) {
  const press = async (less, more, times) => {
    for (let i = 0; i < Math.abs(times); i++) await page.keyboard.press(times < 0 ? less : more);
  };
  await page.focus('.tile[tabindex="0"]');
  let here = Number(await page.getAttribute(':focus', 'data-position'));
  for (const position of path) {
    await press('ArrowLeft', 'ArrowRight', Math.floor(position / rows) - Math.floor(here / rows));
    await press('ArrowUp', 'ArrowDown', (position % rows) - (here % rows));
    await page.keyboard.press('Space');
    here = position;
  }
  for (const key of ['Backspace', 'Space', 'Enter']) await page.keyboard.press(key);
}

async function byHintButton(page) {
  await page.click('#letter-hint');
  await page.click('#letter-play');
}

async function byTapping(page, path) {
  for (const position of [...path, path.at(-1)]) await page.tap(tile(position));
}

export async function testLettersOnADesk(browser, daemon) {
  const twins = await Twins.deal(browser, daemon, { reducedMotion: 'no-preference' });
  const { shown } = twins;
  await shown.click(tile(0));
  const refusal = await twins.client.letters('check', { token: twins.token, path: [0] });
  assert.equal(await shown.text('#trace-note'), refusal.reason);
  await shown.page.keyboard.press('Escape');
  for (const trace of [byDragging, byKeyboard, byHintButton]) await twins.playHint(trace);
  await shown.click('#letter-undo');
  await twins.follow('undo');
  await shown.close();
}

export async function testLettersOnAPhone(browser, daemon) {
  const twins = await Twins.deal(browser, daemon, PHONE);
  assert.ok(await twins.shown.fitsTheScreen());
  await twins.playHint(byTapping);
  while (twins.view.phase === 'playing') {
    await twins.shown.page.tap('#letter-scramble');
    await twins.follow('scramble');
  }
  assert.equal(await twins.shown.text('#trace-word'), 'Game over');
  await twins.shown.close();
}
