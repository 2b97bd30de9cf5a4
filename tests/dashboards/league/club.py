"""An invented club's results."""

CLUB = """
players: Ola, Marek, Żaneta
date: 2025-12-05
tags: Liga
end: Ola 15, Marek 12, Żaneta 9

players: Ola, Marek
date: 2026-10-30
end: Ola 15, Marek 11

players: Żaneta, Ola, ?1
date: 2026-11-06
time: 21:00
end: Żaneta 15, Ola 14, ?1 3

players: Marek, Żaneta, Ola, Łukasz
date: 2026-11-06
time: 19:00
duration: 80 min
sectors: Wreck Bay, Laboratory, System Shell, Mines
end: Marek 8, Żaneta 17, Ola 8, Łukasz 15
holds: Żaneta Wreck Bay

players: Ola, Łukasz
date: 2026-11-06
ended: early
end: Ola 5, Łukasz 2
"""
