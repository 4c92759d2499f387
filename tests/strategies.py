from hypothesis import strategies as st

from tests import model

PARTS = [kind + color for kind in "CRWS" for color in "rgbypcwu"]


def codes(max_layers=4, width=4, parts=PARTS):
    cell = st.one_of(st.just("--"), st.sampled_from(parts))
    layer = (
        st.lists(cell, min_size=width, max_size=width).map("".join).filter(lambda c: c.strip("-"))
    )
    return st.lists(layer, min_size=1, max_size=max_layers).map(":".join)


turns = st.sampled_from("123")
paints = st.sampled_from("rgbypcw")


@st.composite
def judge_programs(draw):
    """A program's text, and the registers that the model leaves. Most reads see a shape."""
    initial = draw(st.lists(codes(), min_size=1, max_size=4))
    registers = dict(enumerate(initial, 1))
    targets = st.sampled_from([1, 2, 3, 4, 5, 6, 99, 100])

    def source():
        return draw(st.sampled_from([n for n, code in registers.items() if code] * 8 + [50]))

    lines = []
    for _ in range(draw(st.integers(1, 25))):
        opcode, i, out = draw(st.sampled_from([3, 1, 2, 3, 4])), source(), draw(targets)
        if opcode == 1:
            other = draw(targets.filter(lambda n, out=out: n != out))
            fields, machine, operands, outputs = (out, other), model.cut, [], [out, other]
        elif opcode == 3:
            j = source()
            fields, machine, operands, outputs = (j, out), model.stack, [registers.get(j)], [out]
        else:
            machine, k = (model.rotate, draw(turns)) if opcode == 2 else (model.paint, draw(paints))
            fields, operands, outputs = (out, k), [k], [out]
        operands = [registers.get(i), *operands]
        results = [None] * len(outputs) if None in operands else machine(*operands)
        registers.update(zip(outputs, results, strict=True))
        lines.append(" ".join(map(str, [opcode, i, *fields])))
    text = "\n".join([f"{len(initial)} {len(lines)}", *initial, *lines])
    return text, {f"r{number}": code for number, code in registers.items() if code}


@st.composite
def damaged(draw, text):
    """Any bytes at all, or a good file with a few edits, which gets further into a parser."""
    if draw(st.integers(0, 9)) == 0:
        return draw(st.binary())
    data = bytearray(text.encode())
    pieces = st.one_of(
        st.binary(max_size=3),
        st.text(max_size=3).map(str.encode),
        st.sampled_from([*text.split(), *"\n =,-:019", "", "9" * 5000]).map(str.encode),
    )
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 4))] = draw(pieces)
    return bytes(data)
