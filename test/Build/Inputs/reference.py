"""Prints what a sample must print, computed without a GPU: reference.py histogram|particles."""

import struct
import sys


def minstd_rand():
    state = 1
    while True:
        state = state * 48271 % 2147483647
        yield state


def single(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def histogram():
    words = ["the", "quick", "brown", "fox", "jumps", "over", "a", "lazy", "dog"]
    random, text = minstd_rand(), ""
    while len(text) < 20000:
        text += words[next(random) % len(words)] + " "
    for letter in "abcdefghijklmnopqrstuvwxyz":
        print(f"{letter} {text.count(letter):5} {'#' * (text.count(letter) // 50)}")
    vowels = sum(map(text.count, "aeiou"))
    checksum = sum(ord(c) * i for i, c in enumerate(text) if c != " ") % 2**32
    print(f"{vowels} vowels in {len(text)} characters, checksum {checksum:08x}")


def move(position, velocity):
    position = single(position + single(velocity / 64))
    if 0 <= position <= 1:
        return position, velocity, False
    reflected = -position if position < 0 else single(2 - position)
    return reflected, single(velocity * -single(0.8)), True


def particles():
    units = (number % 1024 / 1024 for number in minstd_rand())
    cloud = [
        (next(units) / 4, 1 - next(units) / 2, 2 * next(units), next(units) - 0.5)
        for _ in range(1000)
    ]
    for frame in (1, 2):
        bounces, cells = 0, [[0] * 8 for _ in range(8)]
        for index, (x, y, vx, vy) in enumerate(cloud):
            for _ in range(40):
                x, vx, side = move(x, vx)
                y, vy, floor = move(y, single(vy + single(-9.81) / 64))
                bounces += side or floor
            cloud[index] = x, y, vx, vy
            cells[min(int(y * 8), 7)][min(int(x * 8), 7)] += 1
        print(f"frame {frame}: {bounces} bounces")
        for row in reversed(cells):
            print("".join(f"{count:4}" for count in row))


{"histogram": histogram, "particles": particles}[sys.argv[1]]()
