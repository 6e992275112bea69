// Reaches Python over Panel's websocket, and finds it again when the connection drops.

import "./course.js";
import { loaded } from "./bokeh.js";
import { all, pause } from "./dom.js";
import { showActivity } from "./notices.js";
import { channel } from "./screen.js";

const PING_MS = 2000;
const PATIENCE_MS = 6000;
// Bokeh's protocol has three parts to a message: a header, metadata and content. hosts/line.py is the other end.
const HEADER = '{"msgid":"0","msgtype":"PATCH-DOC"}';
const GREETING = '{"events":[{"kind":"MessageSent","msg_type":"course","msg_data":""}]}';

const tokenIn = (page) => JSON.parse(page.getElementById("session").textContent);

async function newToken() {
  // A browser keeps up to six idle connections, all dead after a sleep. This uses them up at once.
  const knock = () => fetch(all(document, "script[src]")[0].src, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PING_MS) });
  await Promise.allSettled(Array.from({ length: 6 }, knock));
  const response = await fetch(location.pathname, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
  return tokenIn(new DOMParser().parseFromString(await response.text(), "text/html"));
}

// Resolves when the connection is lost.
async function converse(token) {
  const address = `${location.origin.replace("http", "ws")}${location.pathname.replace(/\/$/, "")}/ws`;
  const socket = new WebSocket(address, ["bokeh", token]);
  const send = (/** @type {string} */ content) => {
    for (const part of [HEADER, "{}", content]) socket.send(part);
  };
  let [heartbeat, unansweredPings, isOpen] = [0, 0, false];
  /** @type {number[]} */ const pingedAt = [];
  socket.onmessage = ({ data }) => {
    unansweredPings = 0;
    if (data === "{}" && pingedAt.length) channel.noteTrip(performance.now() - Number(pingedAt.shift()));
    if (isOpen) return channel.receive(data);
    const { msgtype } = JSON.parse(data);
    if (msgtype === "ACK") send(GREETING);
    else if (msgtype === "OK") {
      isOpen = true;
      channel.connected(send, 1, true);
    }
  };
  await new Promise((resolve) => {
    socket.onclose = resolve;
    // After a laptop sleeps or the Wi-Fi drops, a dead socket can look open for minutes.
    heartbeat = setInterval(() => {
      // A file can fill a slow network, and to give up on it would only send it all again.
      if (++unansweredPings > ((isOpen && !channel.carriesFile ? 1 : 5) * PATIENCE_MS) / PING_MS) resolve(null);
      else if (isOpen) {
        pingedAt.push(performance.now());
        send("{}");
      }
    }, PING_MS);
  });
  clearInterval(heartbeat);
  socket.onmessage = null;
  socket.close();
}

async function stayConnected() {
  await loaded;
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
