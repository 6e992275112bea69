// Reaches Python over Panel's websocket, and finds it again when the connection drops.

import "./course.js";
import { closeConnection, loaded, newConnection } from "./bokeh.js";
import { all, make, pause } from "./dom.js";
import { showActivity } from "./notices.js";
import { channel } from "./screen.js";

const PING_MS = 2000;
const PATIENCE_MS = 6000;

const tokenIn = (page) => JSON.parse(page.getElementById("session").textContent);

async function newToken() {
  // A browser keeps up to six idle connections, all dead after a sleep. This uses them up at once.
  const knock = () => fetch(all(document, "script[src]")[0].src, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PING_MS) });
  await Promise.allSettled(Array.from({ length: 6 }, knock));
  const response = await fetch(location.pathname, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
  return tokenIn(new DOMParser().parseFromString(await response.text(), "text/html"));
}

// Resolves when the session is lost.
async function converse(token) {
  const address = `${location.origin.replace("http", "ws")}${location.pathname.replace(/\/$/, "")}/ws`;
  const connection = newConnection(address, token);
  const holder = document.body.appendChild(make("div", { hidden: true }));
  let views, heartbeat;
  try {
    const giveUp = pause(5 * PATIENCE_MS).then(() => Promise.reject(new Error("no answer")));
    giveUp.catch(() => {});
    const session = await Promise.race([connection.connect(), giveUp]);
    const rendered = new Promise((resolve) => addEventListener("course-rendered", resolve, { once: true }));
    views = await Bokeh.embed.add_document_standalone(session.document, holder);
    const { detail: model } = await Promise.race([rendered, giveUp]);

    let unansweredPings = 0;
    model.on("msg:custom", (text) => {
      unansweredPings = 0;
      channel.receive(text);
    });
    model.send_msg("ping");
    channel.connected((text) => model.send_msg(text));
    await new Promise((resolve) => {
      connection.socket.addEventListener("close", resolve);
      // After a laptop sleeps or the Wi-Fi drops, a dead socket can look open for minutes.
      heartbeat = setInterval(() => {
        if (++unansweredPings > PATIENCE_MS / PING_MS) resolve(null);
        else model.send_msg("ping");
      }, PING_MS);
    });
  } finally {
    clearInterval(heartbeat);
    closeConnection(connection);
    views?.clear();
    holder.remove();
  }
}

async function stayConnected() {
  await loaded;
  Bokeh.set_log_level("warn");
  for (let token = tokenIn(document); ; token = null) {
    try {
      await converse(token ?? (await newToken()));
    } catch (error) {
      console.info("The lab could not reach its server:", error);
    }
    channel.lost();
    showActivity("Connection lost. Reconnecting; your work is kept.");
    await pause(500 + 1000 * Math.random()); // a whole class should not return in the same instant
  }
}

stayConnected();
