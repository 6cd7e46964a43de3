// Filling in one of the desk's commands. It knows no command, only the marks in Maple.Tools.

const MARK = /\[([^\]]*)\]|\{(\w+)\}/g;
const NO_NPC = "Tick one of your NPCs, or several.";
const NOBODY = {
  ticked: "Tick someone first.",
  yours: NO_NPC,
  first: NO_NPC,
  one: "Tick just one of your NPCs, or choose who speaks.",
  others: "Tick someone other than your NPCs.",
  known: NO_NPC,
  ready: "Tick an NPC of yours who is in the fight and can act.",
};

/** The `command`, the blanks that it `uses`, and the first that it `lacks`, with a `problem`. */
export function filled(template, fields, ticked) {
  const among = (list) => ticked.filter((one) => one.among.includes(list)).map(({ name }) => name);
  const yours = among("yours");
  const lists = { first: yours.slice(0, 1), one: yours.length === 1 ? yours : [] };
  const uses = new Set();

  const fill = (text, lacking, nested) =>
    text.replace(MARK, (_, optional, name) => {
      if (optional) {
        const missing = [];
        const words = fill(optional, missing, nested);
        return missing.length > 0 ? "" : words;
      }
      const field = fields.get(name);
      if (field) uses.add(field);
      const value = field ? field.value.trim().replaceAll("\n", "%r") : (lists[name] ?? among(name)).join(", ");
      if (!value) lacking.push(name);
      // What was typed is never read for marks.
      const marked = field?.matches("select") && !nested.includes(name);
      return marked && value ? fill(value, lacking, [...nested, name]) : value || "…";
    });

  const lacking = [];
  const command = fill(template, lacking, []);
  const lacks = fields.get(lacking[0]);
  const problem = lacks ? `${lacks.title} is needed.` : NOBODY[lacking[0]];
  return { command, uses, lacks, problem };
}
