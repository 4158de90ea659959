/** A function takes the words after the name, as in `{{paths domain usecases}}`. */
export type Values = Readonly<Record<string, string | ((...words: string[]) => string)>>;

export function filled(template: string, values: Values): string {
  return template.replace(/\{\{(\w+)((?: \w+)*)\}\}/g, (whole, name: string, words: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`A template has the unknown placeholder ${whole}.`);
    return typeof value === "string" ? value : value(...words.trim().split(" "));
  });
}
