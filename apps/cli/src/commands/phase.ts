import { closePhase, mainActorOf } from "@nerviz/runtime";
import { type Command, type Commands, EXIT } from "../command.js";
import { printable } from "../output.js";
import { chosenSession, SESSION_FLAG } from "../sessions.js";

const close: Command = {
  description: "End the open phase, so that no territory binds the main thread.",
  flags: SESSION_FLAG,
  async run(invocation) {
    const { project } = invocation;
    const session = chosenSession(invocation);
    if (!session) {
      console.log("No phase is open: no hook has run here.");
      return EXIT.fine;
    }
    // Only for the names. A broken config must not keep a phase open.
    const names = await project.open().then(
      (engine) => mainActorOf(session.id, engine).territories.map(({ holder }) => holder.name),
      () => ["any skill"],
    );
    closePhase(session.id, project.stateRoot);
    const done = names.length > 0 ? `Closed the phase of ${names.join(" and ")}` : "No phase was open";
    console.log(printable(`${done} in session ${session.id}.`));
    return EXIT.fine;
  },
};

export const commands: Commands = { "phase close": close };
