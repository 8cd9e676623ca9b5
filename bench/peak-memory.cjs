// Loaded with --require: writes the process's peak resident memory, in KiB, when it ends.
process.on('exit', () =>
  require('node:fs').writeFileSync(process.env.PEAK_MEMORY_FILE, `${process.resourceUsage().maxRSS}`),
);
