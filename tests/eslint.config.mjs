// For all the repository's JavaScript: `make lint-js` runs ESLint from the top level.
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    ignores: ['server/console/**'],
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: globals.node },
  },
  {
    files: ['server/console/client.mjs'],
    languageOptions: { globals: globals['shared-node-browser'] },
  },
  {
    files: ['server/console/page/**', 'tests/browser/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['server/console/**'],
    rules: {
      'max-lines-per-function': ['error', 70],
      // Names from game files must stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
];
