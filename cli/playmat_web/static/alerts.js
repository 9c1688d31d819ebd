// A person's settings, and the ways of saying that it is their turn.

import { stored } from "./server.js";

const KEY = "playmat-settings";
const CHIMES = { turn: [659, 880], won: [523, 659, 784, 1047], lost: [392, 330, 262] };

const kept = JSON.parse(stored("localStorage", KEY));
export const settings = { sound: true, pace: true, forced: true, tipsSeen: [], ...kept };

export function changeSetting(name, value) {
  settings[name] = value;
  stored("localStorage", KEY, JSON.stringify(settings));
}

// A page may make no sound before it has been touched.
let audio = null;
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => settings.sound && (audio ??= new AudioContext()).resume());
}

export function chime(name) {
  if (name === "turn" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  if (!settings.sound || audio?.state !== "running") return;
  CHIMES[name]?.forEach((frequency, index) => {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const start = audio.currentTime + index * 0.11;
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.08, start + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}
