// SPDX-License-Identifier: GPL-2.0-only
import js from '@eslint/js';
import ts from 'typescript-eslint';

export default ts.config(
  js.configs.recommended,
  {
    rules: {
      'max-len': ['error', 100],
      // Users' text stays text because nothing here parses HTML.
      'no-restricted-properties': ['error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
    },
  },
  {
    files: ['src/**/*.ts'],
    extends: ts.configs.recommendedTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
  },
  // The tests' callbacks run in the browser.
  { files: ['test/*.js'], rules: { 'no-undef': 'off' } },
);
