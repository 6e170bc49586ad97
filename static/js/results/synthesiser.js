// Every sound is made here, from tones and noise. It is loaded only for those who turn sound on.

function envelope(audio, at, loudness, seconds) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + seconds);
  volume.connect(audio.destination);
  return volume;
}

function tone(audio, at, { from, to = from, seconds, loudness = 0.25, type = "triangle" }) {
  const source = new OscillatorNode(audio, { type });
  source.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
  source.connect(envelope(audio, at, loudness, seconds));
  source.start(at);
  source.stop(at + seconds);
}

function noise(audio, at, { from, to = from, seconds, loudness, sharpness = 1 }) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: sharpness });
  filter.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
  source.connect(filter).connect(envelope(audio, at, loudness, seconds));
  source.start(at);
}

const notes = (frequencies, apart, seconds) => (audio, at) => {
  for (const [place, from] of frequencies.entries()) tone(audio, at + place * apart, { from, seconds });
};

export const SOUNDS = {
  turn: notes([523, 784], 0.16, 0.7),
  alarm: notes([330, 262, 196], 0.16, 0.7),
  heal: notes([659, 880], 0.09, 0.4),
  twenty: notes([392, 523, 659, 784, 1047], 0.07, 0.8),
  // A die bounces sooner and softer each time.
  dice(audio, at) {
    for (const [bounce, after] of [0, 0.08, 0.14, 0.18, 0.21].entries()) {
      const from = 1800 + Math.random() * 1400;
      noise(audio, at + after, { from, seconds: 0.04, loudness: 1.2 - bounce / 5, sharpness: 4 });
    }
  },
  // The noise carries it on a phone, whose speaker has no bass.
  hit(audio, at) {
    tone(audio, at, { from: 190, to: 55, seconds: 0.2, loudness: 0.5 });
    noise(audio, at, { from: 1100, to: 300, seconds: 0.12, loudness: 0.8 });
  },
  miss: (audio, at) => noise(audio, at, { from: 2600, to: 600, seconds: 0.28, loudness: 0.4, sharpness: 2 }),
  // One heartbeat.
  fall(audio, at) {
    tone(audio, at, { from: 150, to: 45, seconds: 0.3, loudness: 0.6 });
    tone(audio, at + 0.22, { from: 120, to: 38, seconds: 0.5, loudness: 0.5 });
  },
};
