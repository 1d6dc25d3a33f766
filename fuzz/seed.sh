#!/usr/bin/env bash
# Writes valid inputs of every form to fuzz/corpus, for the fuzzer to start from.
#
#   fuzz/seed.sh target/release/hoptable
#   cargo +nightly fuzz run -a table -- -max_total_time=600
set -euo pipefail
hoptable=$(realpath "${1:?give the path of the hoptable program}")
cd "$(dirname "$0")"
mkdir -p corpus/{table,piece,squares,batch,map}
cd corpus

seed() {
  local target=$1 count=0
  shift
  for text; do
    printf '%b' "$text" >"$target/seed-$((++count))"
  done
}

seed piece knight shogi-knight 'flipped gold' king-no-corners WfF fsN mRcpR nNnA B12 NN0 fhNvD \
  'mfWcfFimfnD' 1,2 '(-1,0) (1,2)' '[(1, 2), (-2, 1)]'
seed squares 5,1 b3 '[0, 7]' 8x12 500 infinite '1,2 2,1' 'b3 c2' '[(1, 2), (2, 1)]' \
  '2\n1 2\n3 4\n' 'Walls\nrow,col\r\n1,2\r\n# note\n3,4\n' 'id;x;y\n1;"2";3.0\n'
seed batch '0 0 7 7\n8 0 0 7 7\n8,9,0,0,7,7\r\n' '2\na1 h8\n"0,0","7,7" # note\n' \
  '(8, (0, 0), (7, 7), [(1, 2)])' 'version 1\n0\ta.map\t8\t8\t0\t0\t7\t7\t1\n' \
  '{"from": [0, 0], "to": "b3", "board": [8, 9], "piece": "\\u0057", "blocked": [[1, 2]]}' \
  '{"queries": [{"from":[0,0],"to":[7,7],"board":8}, {"from":[1,20],"to":[3,4],"board":8}]}' \
  'Title\nid,from,to,piece,board,blocked\n#1,"0,0",b3,rook,8,"1,2\n2,1"\n' \
  'from_row;from_col;to y;to x\r\n0;0;7;7,0\r\n#N/A;1;2;3\n' 'from to\na1 h8\n'
seed map '..#\n.#.\n' 'type octile\nheight 2\nwidth 3\nmap\n.@T\r\nGSW\r\n' '. . #\n# . .\n' \
  '2 3\n.,#,.\n.,.,#\n' '#A #\n\n# B\n' '# x\n0,1,-1\n1.0e+00,0,0\n' '2 3\n0 1 0\n0 0 0\n' \
  '[[0, 1], [true, 0.5]]' 'P2 2 1 9 0 9'

# These hold labels of each kind, form and width.
cp ../../tests/golden/*.hop table
for piece in knight bishop rook gold horse nightrider; do
  "$hoptable" generate -o "table/$piece" --piece "$piece" --limit 6
done
"$hoptable" generate -o table/two --piece camel --piece lance --limit 9
"$hoptable" generate -o table/wide-cells --piece wazir --limit 40
"$hoptable" generate -o table/dense --piece gold --map map/seed-1
# A map this large is baked as labels.
for _ in {1..33}; do echo '.........#...........#............'; done | sed '5~7s/#/./g' >map/seed-rooms
"$hoptable" generate -o table/labels --piece wazir --map map/seed-rooms
# Many connected parts, and records of over 32 groups.
"$hoptable" generate -o table/parts --piece 3,3 --map map/seed-rooms --diagonal 1.5
for _ in {1..28}; do echo '.~..~~.~...~.~~..~.~...~~.~.'; done >map/seed-rough
"$hoptable" generate -o table/long --piece knight --map map/seed-rough --cost '~=999999.999'
