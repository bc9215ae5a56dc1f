// The pieces, drawn in a square of 100. A part is an outline, or with "line:" a stroke within one.

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

export const BASE = "M23 90v-5q0-8 10-9h34q10 1 10 9v5z";
const PAWN = ["M43 48h14q0 18 10 28H33q10-10 10-28z", disc(50, 31, 12), "M39 42h22q3 4 0 8H39q-3-4 0-8z"];
const ROOK = ["M36 38h28l3 38H33z", "M28 15h10v8h7v-8h10v8h7v-8h10v18l-7 7H35l-7-7z"];
const HORSE = "M33 76c0-14 13-18 17-31-5 4-11 4-15 9-3 3-7 3-10 0s-4-6-2-10l13-20 2-12 9 8c23 2 29 27 22 56z";
const KNIGHT = [HORSE, "line:M39 31l1-1M28 48l1-1"];
const BISHOP = [
  "M43 60h14l8 16H35z",
  disc(50, 13, 5),
  "M50 18c12 9 17 18 17 26q0 9-8 13H41q-8-4-8-13c0-8 5-17 17-26z",
  "M38 56h24q3 3 0 7H38q-3-4 0-7z",
  "line:M56 30l-7 12",
];
const QUEEN = [
  "M31 76 16 30l18 21 0-29 11 27 5-33 5 33 11-27 0 29 18-21-15 46z",
  ...[
    [16, 28],
    [34, 20],
    [50, 14],
    [66, 20],
    [84, 28],
  ].map(([x, y]) => disc(x, y, 4.5)),
  "line:M33 67q17-5 34 0",
];
const KING = [
  "M46 6h8v7h7v8h-7v16h-8V21h-7v-8h7z",
  "M32 76C27 64 16 58 18 45c2-14 22-16 32-2 10-14 30-12 32 2 2 13-9 19-14 31z",
  "line:M50 44v16M33 67q17-5 34 0",
];
const CROWN = "M33 26 30 7l11 8 9-11 9 11 11-8-3 19z";

/** Each look is a list of layers: parts, and how they are moved. */
export const LOOKS = {
  Pawn: [[PAWN]],
  Knight: [[KNIGHT]],
  Bishop: [[BISHOP]],
  Rook: [[ROOK]],
  Queen: [[QUEEN]],
  King: [[KING]],
  Amazon: [[QUEEN], [KNIGHT, "translate(19 27) scale(.65)"]],
  Archbishop: [
    [BISHOP, "translate(11 0)"],
    [KNIGHT, "translate(-1 16) scale(.8)"],
  ],
  Chancellor: [
    [ROOK, "translate(14 4) scale(.95)"],
    [KNIGHT, "translate(-1 16) scale(.8)"],
  ],
  CrownedBishop: [[BISHOP, "translate(6 10) scale(.88)"], [[CROWN]]],
  CrownedRook: [[[CROWN]], [ROOK, "translate(6 12) scale(.86)"]],
  Unicorn: [[["M37 27 14 8l29 11z", ...KNIGHT]]],
  Zebra: [[[...KNIGHT, "line:M52 23l-3 12M62 30l-7 10M68 43l-12 6M69 56l-19 2M68 68H44"]]],
  Cannon: [[["M17 52 73 20l11 20-58 31q-13-4-9-19z", disc(47, 62, 16), "line:M47 48v28M33 62h28M68 25l9 17"]]],
  Elephant: [
    [
      [
        "M42 76q2-14-6-20-5 2-4 12 0 8-9 8-8-1-7-9h7q-7-24 1-36 10-15 30-12 24 4 22 30l-6 27z",
        "M52 28q20-4 18 16-2 14-14 14-6-14-4-30z",
        "line:M36 37l1-1",
      ],
    ],
  ],
  Falcon: [
    [
      [
        "M34 76q-2-20 4-32-10-2-18 6-4-18 12-24 6-12 20-10 22 4 18 34l-1 26z",
        "line:M43 29l1-1M50 50q10 6 8 20M32 27l4 12",
      ],
    ],
  ],
  Guard: [[["M50 13q12 8 25 8c0 28-5 44-18 55H43C30 65 25 49 25 21q13 0 25-8z", "line:M50 24v40M35 38h30"]]],
  Tower: [[["M35 38h30l2 38H33z", "M50 8l24 32H26z", "line:M45 68V57q5-8 10 0v11"]]],
  Minister: [
    [
      [
        disc(50, 22, 6),
        "M40 60h20l6 16H34z",
        "M50 27q8 10 22 14 6 14-12 20H40q-18-6-12-20 14-4 22-14z",
        "line:M34 48q16 6 32 0",
      ],
    ],
  ],
};

/** For pieces that are called after what they show. */
export const BY_NAME = {
  bull: [
    [
      [
        "M36 34Q14 32 14 10q8 13 26 13h20q18 0 26-13 0 22-22 24z",
        "M34 24h32l4 18-7 20 3 14H34l3-14-7-20z",
        "line:M41 40l1 1M59 40l-1 1M39 62q11-7 22 0M45 68v1M55 68v1",
      ],
    ],
  ],
  camel: [[["M32 76l-3-38-13-1q-5-8 3-13 10-10 19 0l3 20q5-22 13-22t10 18q4-10 9-8 11 10-1 44z", "line:M28 27l1-1"]]],
  carriage: [
    [
      [
        "M18 20h64l-6 8v26q0 8-8 8H32q-8 0-8-8V28z",
        disc(32, 65, 11),
        disc(68, 65, 11),
        "line:M39 31h22v13H39zM50 31v13M32 60v10M27 65h10M68 60v10M63 65h10",
      ],
    ],
  ],
  hippo: [
    [
      [
        disc(31, 19, 7),
        disc(69, 19, 7),
        "M30 48q-4-30 20-30t20 30z",
        "M36 42h28q17 2 17 18T64 76H36q-17 0-17-16t17-18z",
        "line:M42 31v1M58 31v1M39 52v2M61 52v2M28 64q22 8 44 0",
      ],
    ],
  ],
  rhino: [
    [
      [
        "M18 46Q8 30 15 12q5 18 17 25z",
        "M36 36l1-15 11 11z",
        "M40 76l2-12-20-1q-10-6-5-18l19-10 22-7 7-14 7 16q12 18 0 46z",
        "line:M50 43l1-1M20 55h12M62 42q4 12-4 22",
      ],
    ],
  ],
  ship: [[["M48 8h4v50h-4z", "M56 13q24 16 24 38H56z", "M44 20v31H22z", "M12 57h76q-6 14-18 19H30q-12-5-18-19z"]]],
  transporter: [[["M8 72a42 13 0 1 0 84 0a42 13 0 1 0-84 0z", "line:M28 70q22-8 44 0"]]],
  tiger: [
    [
      [
        disc(27, 22, 9),
        disc(73, 22, 9),
        "M50 18q30 0 32 30l-8 18q-10 10-24 10T26 66l-8-18q2-30 32-30z",
        "line:M44 26h12M42 33h16M20 46l10 3M80 46l-10 3M24 58l8-1M76 58l-8-1M38 42l3 2M62 42l-3 2M45 55h10l-5 6zM41 66l9-5 9 5",
      ],
    ],
  ],
};

export const WEDGE = "M50 5 78 17 88 94H12L22 17z";

export const OCTAGON = "M31 4h38l27 27v38L69 96H31L4 69V31z";

/** The bill comes first, to be coloured apart. */
export const DUCK = [
  "M24 28 7 35l18 6z",
  "M30 48q-16 14-10 26 6 14 32 14 34 0 40-42-12 12-38 8z",
  disc(39, 32, 18),
  "line:M34 28v1M44 66q12 14 30 0",
];

/** A piece off the lathe: an onion on a foot, `size` times as large as the king. */
function onion(size) {
  const at = (x, y) => `${50 + size * x} ${90 - size * y}`;
  const side = (sign) => [at(sign * 3, 62), at(sign * 31, 54), at(sign * 31, 36), at(sign * 31, 22), at(sign * 11, 15)];
  const [left, right] = [side(-1), side(1)];
  return [
    `M${at(-11, 16)}H${50 + size * 11}L${at(24, 0)}H${50 - size * 24}z`,
    `M${at(0, 84)}C${left.slice(0, 3)}Q${left.slice(3)}L${right[4]}Q${right[3]} ${right[2]}C${right[1]} ${right[0]} ${at(0, 84)}z`,
    `line:M${at(-22, 36)}Q${at(0, 29)} ${at(22, 36)}`,
  ];
}

/** The pieces of makruk, by name or by look. Its knight is that of chess. */
export const TURNED_WOOD = {
  __proto__: null,
  King: onion(1),
  khon: onion(0.78),
  met: onion(0.55),
  Rook: [
    "M28 76h44l4 14H24z",
    "M50 40q3 9 14 11 22 4 22 14T66 78H34q-20-3-20-13t22-14q11-2 14-11z",
    "line:M24 64q26 8 52 0",
  ],
  Pawn: [disc(50, 54, 26), `line:${disc(50, 54, 16)}${disc(50, 54, 6)}`],
};
