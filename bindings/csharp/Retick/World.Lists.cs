#nullable enable
using System;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    // A list is passed where it lies in the world, and never as a copy.
    public sealed unsafe partial class World
    {
        /// <summary>The span lasts until the list next changes its size.</summary>
        public ReadOnlySpan<T> Read<T>(in WorldList<T> list) where T : unmanaged
        {
            void* elements;
            fixed (void* header = &list)
            {
                Check(retick_list_read(Handle, header, TypeOf<T>.Handle, &elements));
            }
            return new ReadOnlySpan<T>(elements, list.Count);
        }

        /// <summary>Marks these elements as changed. The span lasts until the list next changes its size.</summary>
        public Span<T> Edit<T>(ref WorldList<T> list, int first, int count) where T : unmanaged
        {
            void* elements;
            fixed (void* header = &list)
            {
                Check(retick_list_edit(Writable, header, TypeOf<T>.Handle, (nuint)first, (nuint)count, &elements));
            }
            return new Span<T>(elements, count);
        }

        public void Append<T>(ref WorldList<T> list, T value) where T : unmanaged =>
            Splice(ref list, list.Count, 0, &value, 1);

        /// <summary>Puts the values in the place of some elements.</summary>
        public void Splice<T>(ref WorldList<T> list, int position, int removed, ReadOnlySpan<T> values = default)
            where T : unmanaged
        {
            fixed (T* first = values)
            {
                Splice(ref list, position, removed, first, values.Length);
            }
        }

        /// <summary>New elements are <c>new T()</c>.</summary>
        public void Resize<T>(ref WorldList<T> list, int count) where T : unmanaged
        {
            int kept = Math.Min(count, list.Count);
            Splice(ref list, kept, list.Count - kept, null, count - kept);
        }

        private void Splice<T>(ref WorldList<T> list, int position, int removed, T* values, int added)
            where T : unmanaged
        {
            fixed (void* header = &list)
            {
                Check(retick_list_splice(
                    Writable, header, TypeOf<T>.Handle, (nuint)position, (nuint)removed, values, (nuint)added));
            }
        }
    }
}
