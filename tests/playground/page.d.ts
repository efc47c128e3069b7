// What code that the tests run inside the page can name.
declare const playground: import('./site/playground.js').Playground;
declare const kp: typeof import('./site/kingpin.js');
