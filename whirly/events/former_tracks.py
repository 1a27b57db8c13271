"""The tracks that earlier engines shipped, so that their records need no mark.

Each engine's version maps a track's hash, as `trust.track_hash` gives it, to its name. Before
raising the version, add the present tracks here.
"""

FORMER_TRACKS = {
    1: {
        "3E99-05AC-BB9E-96C4-21F8-0A1C": "Classic",
        "4F43-F8EC-9D0C-854B-56E5-63FE": "Coin funnel",
        "03B6-D4C0-CF6C-E201-D37D-FF09": "Peg course",
        "E5E5-F434-BEB6-4ABA-9376-D246": "Ring",
        "8973-9D97-D89A-2A64-547D-B553": "Speedway",
    },
    2: {
        "D43F-D979-2DD4-6D41-A50D-9020": "Speedway",
        "38AF-8D97-34B7-3BC1-32D1-3688": "Canyon",
        "EC5C-1722-6691-6764-ACF7-0B20": "Cascade",
        "3E99-05AC-BB9E-96C4-21F8-0A1C": "Classic",
        "59E4-2746-A8F5-2193-B12D-1131": "Coin funnel",
        "5970-95C5-4040-FF90-12FC-BB82": "Lottery",
        "48C1-5E50-E544-AC40-9E16-A805": "Peg course",
        "ED4D-800A-BA7D-FDA5-E212-F497": "Pinball",
        "A244-0ABF-A054-141D-AB10-25A8": "Ring",
        "5943-B4A7-A52E-9A28-158F-DD47": "Short cut",
        "F3A7-8B22-0047-DCC8-D9BF-7D89": "Volcano",
    },
}
