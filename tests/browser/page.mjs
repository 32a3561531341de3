// Chromium, and the console as a user sees it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  return chromium.launch({ executablePath, args });
}

export class ConsolePage {
  /** Whatever the browser complained of, and any request that left the daemon. */
  #complaints = [];

  /** Options are Playwright's for a context. Motion is off unless they turn it on. */
  static async open(browser, daemon, address = '', options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1360, height: 860 },
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    const opened = new ConsolePage(await context.newPage(), daemon);
    await opened.page.goto(`${daemon.url}/${address}`);
    return opened;
  }

  constructor(page, daemon) {
    this.page = page;
    page.on('pageerror', (error) => this.#complaints.push(error.stack));
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type())) this.#complaints.push(message.text());
    });
    page.on('request', (request) => {
      if (!request.url().startsWith(`${daemon.url}/`)) this.#complaints.push(request.url());
    });
  }

  /** Fails on any complaint but the browser's notes of these refusals, given by their statuses. */
  async close(...refusals) {
    await this.page.context().close();
    const statuses = this.#complaints.map(
      (text) => Number(text.match(/a status of (\d+)/)?.[1]) || text,
    );
    assert.deepEqual(statuses, refusals);
  }

  idle() {
    return this.page.waitForSelector('main:not([hidden])[aria-busy="false"]');
  }

  /** Clicks, and waits for all that follows. */
  async click(selector) {
    await this.page.click(selector);
    await this.idle();
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  async meter(name) {
    return (await this.text(`main:not([hidden]) [data-meter="${name}"] dd`)).replaceAll(',', '');
  }

  async copied(button) {
    await this.click(button);
    await this.page.waitForSelector('#toast:not(:empty)');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async fitsTheScreen() {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    return width <= this.page.viewportSize().width;
  }

  /** Fills in the form and presses Spin. */
  async spin({ game, bet, mode = 'base', lines, seed = '', force = '' }) {
    await this.idle();
    await this.page.selectOption('#game', game);
    await this.idle();
    await this.page.fill('#bet', String(bet));
    await this.page.selectOption('#mode', mode);
    if (await this.page.isVisible('#lines'))
      await this.page.selectOption('#lines', String(lines ?? ''));
    await this.page.fill('#seed', seed);
    await this.page.fill('#force', force);
    await this.click('#spin');
  }

  choose(choice) {
    return this.click(`[data-choice='${JSON.stringify(choice)}']`);
  }

  /** The names on the reels, read from the art that lies at each place on the screen. */
  drawnNames() {
    return this.page.evaluate(() => {
      const drawing = document.getElementById('reels');
      drawing.scrollIntoView({ block: 'center' });
      return [...drawing.querySelectorAll('#shown rect')].map((reel) => {
        const { x, y, width, height } = reel.getBBox();
        return Array.from({ length: height / width }, (_, row) => {
          const point = new DOMPoint(x + width / 2, y + (row + 0.5) * width).matrixTransform(
            drawing.getScreenCTM(),
          );
          const art = document
            .elementsFromPoint(point.x, point.y)
            .map((each) => each.closest('.mover > .symbol'))
            .find(Boolean);
          return art?.querySelector('title')?.textContent.replace(/ \(\d+\)$/, '') ?? null;
        });
      });
    });
  }
}
