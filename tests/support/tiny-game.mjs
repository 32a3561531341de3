/** The smallest game that plays, for tests of the daemon rather than of the rules. */
export const tinyGame = (fields = {}) => ({
  format: 1,
  id: 'tiny',
  title: 'Tiny',
  grid: { cols: 3, rows: 1 },
  credits: 1,
  symbols: [{ name: 'BELL' }, { name: 'BAR' }],
  pays: [{ type: 'lines', lines: [[0, 0, 0]], table: { BELL: { 3: 7 } } }],
  reelSets: { main: { weights: { BELL: 1, BAR: 1 } } },
  phases: { base: { reels: 'main' } },
  ...fields,
});
