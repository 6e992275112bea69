// Asks Python for something that is no part of a lesson's state. See `_ANSWERS` in course/visit.py.

import { channel, current, watchers } from "./screen.js";

/** @type {Map<number, (answer: any) => void>} */ const waiting = new Map();
let lastTicket = 0;

/** It is answered whenever Python can be reached, even after an outage. @returns {Promise<any>} */
export function ask(/** @type {string} */ about, /** @type {object} */ given) {
  const ticket = ++lastTicket;
  return new Promise((resolve) => {
    waiting.set(ticket, resolve);
    channel.send({ stage: current, name: "ask", value: { ticket, about, ...given } });
  });
}

watchers.answer = ({ ticket, ...answer }) => {
  waiting.get(ticket)?.(answer);
  waiting.delete(ticket);
};
