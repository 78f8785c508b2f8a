#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Retick
{
    /// <summary>Copies of what a struct of options points to, which last until this is disposed.</summary>
    internal sealed unsafe class Arguments : IDisposable
    {
        private readonly List<IntPtr> blocks = new();

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            blocks.Add(Marshal.AllocHGlobal(checked(items.Length * sizeof(T))));
            items.CopyTo(new Span<T>((void*)blocks[^1], items.Length));
            return (T*)blocks[^1];
        }

        public T* All<T>(IEnumerable<T> items) where T : unmanaged => Copy<T>(items.ToArray());

        public Native.Bytes Bytes(byte[] bytes) => new() { Data = Copy<byte>(bytes), Size = (nuint)bytes.Length };

        public IntPtr Text(string? text) =>
            text != null ? (IntPtr)Copy<byte>(Encoding.UTF8.GetBytes(text + '\0')) : IntPtr.Zero;

        public void Dispose() => blocks.ForEach(Marshal.FreeHGlobal);
    }
}
