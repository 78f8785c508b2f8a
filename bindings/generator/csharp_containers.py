"""Inline strings and vectors, for each of a few sizes, since no C# type can have a number as a parameter."""

from csharp import block, source


def inline_containers() -> str:
    lines = []
    for size in (16, 32, 64, 128):
        name = f"InlineString{size}"
        body = [
            "private int length;",
            f"private fixed byte letters[{size}];",
            f"public {name}(string text) {{ this = default; fixed (byte* first = letters) "
            f"length = InlineText.Write(text, new Span<byte>(first, {size})); }}",
            f"public static implicit operator {name}(string text) => new(text);",
            f"public static bool operator ==({name} a, {name} b) => a.Equals(b);",
            f"public static bool operator !=({name} a, {name} b) => !a.Equals(b);",
            f"public readonly bool Equals({name} other) => Bytes.SequenceEqual(other.Bytes);",
            f"public override readonly bool Equals(object? obj) => obj is {name} other && Equals(other);",
            "public override readonly int GetHashCode() => (int)World.Hash(Bytes);",
            "public override readonly string ToString() => System.Text.Encoding.UTF8.GetString(Bytes);",
            "private readonly ReadOnlySpan<byte> Bytes { get { fixed (byte* first = letters) "
            "return MemoryMarshal.CreateReadOnlySpan(ref *first, length); } }",
        ]
        lines += [f"/// <summary>Text of up to {size} bytes of UTF-8.</summary>", f'[Signature("string<{size}>")]']
        lines += block(f"public unsafe struct {name} : IEquatable<{name}>", body)
    for size in (4, 8, 16, 32):
        name = f"InlineVector{size}<T>"
        body = [
            "private int count;",
            f"private T {', '.join(f'item{i}' for i in range(size))};",
            "public readonly int Count => count;",
            f"public readonly int Capacity => {size};",
            "public T this[int index] { readonly get { fixed (T* first = &item0) "
            "return new ReadOnlySpan<T>(first, count)[index]; } set => Items[index] = value; }",
            f"public readonly InlineVectors.Enumerator<{name}, T> GetEnumerator() => new(this);",
            "private Span<T> Items => MemoryMarshal.CreateSpan(ref item0, count);",
            "void IInlineVector.Resize(int size) { InlineVectors.Require(size, Capacity); "
            "Items[Math.Min(size, count)..].Clear(); count = size; }",
            "void IInlineVector.Shift(int index) => Items[(index + 1)..].CopyTo(Items[index..]);",
            f'readonly string IContainer.Signature => $"vector<{{TypeOf<T>.Entry.Signature}},{size}>";',
        ]
        lines.append(f"/// <summary>Up to {size} items, which lie in the value itself.</summary>")
        lines += block(f"public unsafe struct {name} : IInlineVector<T>, IContainer where T : unmanaged", body)
    return source(("Retick", lines))
