// The console, in headless Chromium, against the real daemon.
import test from 'node:test';

import { startDaemon } from '../support/daemon.mjs';
import { testLettersOnADesk, testLettersOnAPhone } from './letters.mjs';
import { launchChromium } from './page.mjs';
import { testSampleGames } from './slots.mjs';
import { testLiveMode, testTools } from './tools.mjs';

test('the console', async (t) => {
  const [browser, daemon] = await Promise.all([launchChromium(), startDaemon()]);
  try {
    await t.test('draws rounds of the sample games', (each) =>
      testSampleGames(each, browser, daemon),
    );
    await t.test('has the tools that a tester needs', (each) => testTools(each, browser));
    await t.test('asks for a key in live mode', (each) => testLiveMode(each, browser));
    await t.test('plays letters by mouse and keyboard', () => testLettersOnADesk(browser, daemon));
    await t.test('plays letters by touch, until the fire wins', () =>
      testLettersOnAPhone(browser, daemon),
    );
  } finally {
    await browser.close();
    await daemon.stop();
  }
});
