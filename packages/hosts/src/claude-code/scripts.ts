// The scripts that stand in the client's settings, for `node -e`. The model is shown the first one with each
// gate's reason, so it is kept short.

export const FINDER_MARK = "Nerviz: the nearest launcher";
export const TIDIER_MARK = "Nerviz: drops what would lock out a branch without it";

/**
 * Runs the file that its argument names, or the one of that name in a folder above: the client may have been
 * started in a subfolder. A branch without Nerviz passes, but settings whose launcher is gone fail.
 */
export const FINDER: string = oneLine(`
  /* ${FINDER_MARK} */
  for (let f = path.resolve(process.argv[1]), last, s; f != last; f = path.join(last = f, '../../../../.claude/hooks', path.basename(f)))
    if (fs.existsSync(f) || fs.existsSync(s = path.join(f, '../../settings.json')) && fs.readFileSync(s).includes('${FINDER_MARK}')) {
      vm.compileFunction(fs.readFileSync(process.argv[1] = f, 'utf8'))();
      break;
    }`);

/**
 * The local settings outlast a checkout, and on a branch with no resident their entries would refuse every call.
 * Its argument is the project's root. The wait lets the client load the change before the first call.
 */
export const TIDIER: string = oneLine(`
  /* ${TIDIER_MARK} */
  const read = (name) => fs.existsSync(name) ? fs.readFileSync(name, 'utf8') : '';
  process.chdir(process.argv[1]);
  if (!read('.mcp.json').includes('${FINDER_MARK}')) {
    const file = '.claude/settings.local.json', settings = JSON.parse(read(file).trim());
    for (const event in settings.hooks)
      settings.hooks[event] = settings.hooks[event].filter((entry) => !/"server":"nerviz"|${TIDIER_MARK}/.test(JSON.stringify(entry)));
    fs.writeFileSync(file, JSON.stringify(settings, null, 2) + os.EOL);
    setTimeout(() => {}, 2000);
  }`);

function oneLine(script: string): string {
  return script.trim().replace(/\s*\n\s*/g, " ");
}
