using System;
using System.Runtime.InteropServices;
using Mobmind.Interop;

namespace Mobmind
{
    // What is written or read for all agents in one native call.
    public sealed unsafe partial class Crowd
    {
        /// <summary>Writes a variable of every agent, indexed by <see cref="Agent.Row"/>. It takes at least <see cref="Rows"/> values.</summary>
        public void SetColumn(string variable, ReadOnlySpan<float> values)
        {
            fixed (byte* name = Encode(variable))
            fixed (float* all = &MemoryMarshal.GetReference(values))
                Check(Native.mobmind_crowd_set_numbers(Pointer, name, all, (UIntPtr)values.Length));
        }

        /// <inheritdoc cref="SetColumn(string, ReadOnlySpan{float})"/>
        public void SetColumn(string variable, ReadOnlySpan<bool> values)
        {
            fixed (byte* name = Encode(variable))
            fixed (bool* all = &MemoryMarshal.GetReference(values))
                Check(Native.mobmind_crowd_set_flags(Pointer, name, (byte*)all, (UIntPtr)values.Length));
        }

        /// <summary>
        /// Writes a variable of every agent from a field of your own structs, which are indexed by <see cref="Agent.Row"/>:
        /// <c>SetColumn("speed", enemies, ref enemies[0].Speed)</c>. It takes at least <see cref="Rows"/> structs.
        /// </summary>
        public void SetColumn<T>(string variable, T[] items, ref float fieldOfFirst) where T : struct
        {
            fixed (byte* name = Encode(variable))
            fixed (float* first = &fieldOfFirst)
                Check(Native.mobmind_crowd_gather_numbers(Pointer, name, first, Stride(items, first, sizeof(float)), (UIntPtr)items.Length));
        }

        /// <inheritdoc cref="SetColumn{T}(string, T[], ref float)"/>
        public void SetColumn<T>(string variable, T[] items, ref bool fieldOfFirst) where T : struct
        {
            fixed (byte* name = Encode(variable))
            fixed (bool* first = &fieldOfFirst)
                Check(Native.mobmind_crowd_gather_flags(Pointer, name, (byte*)first, Stride(items, first, sizeof(bool)), (UIntPtr)items.Length));
        }

        /// <summary>Reads a variable of every row. It needs room for <see cref="Rows"/> values.</summary>
        public void GetColumn(string variable, Span<float> values)
        {
            UIntPtr count;
            fixed (byte* name = Encode(variable))
            fixed (float* all = &MemoryMarshal.GetReference(values))
                Check(Native.mobmind_crowd_get_numbers(Pointer, name, all, (UIntPtr)values.Length, &count));
        }

        /// <inheritdoc cref="GetColumn(string, Span{float})"/>
        public void GetColumn(string variable, Span<bool> values)
        {
            UIntPtr count;
            fixed (byte* name = Encode(variable))
            fixed (bool* all = &MemoryMarshal.GetReference(values))
                Check(Native.mobmind_crowd_get_flags(Pointer, name, (byte*)all, (UIntPtr)values.Length, &count));
        }

        /// <summary>Lists the rows of the agents in a state, in order, and says how many there are. Room for <see cref="Rows"/> is always enough.</summary>
        public int GetRowsIn(string state, Span<int> rows)
        {
            UIntPtr count;
            fixed (byte* name = Encode(state))
            fixed (int* all = &MemoryMarshal.GetReference(rows))
                Check(Native.mobmind_crowd_rows_in(Pointer, name, (uint*)all, (UIntPtr)rows.Length, &count));
            return (int)count;
        }

        /// <summary>The size of an item. Pinning <paramref name="field"/> has pinned the array, unless it is no part of that.</summary>
        static UIntPtr Stride<T>(T[] items, void* field, int size)
        {
            if (items == null) throw new ArgumentNullException(nameof(items));
            byte* start = Address(items, 0), next = Address(items, 1);
            bool hasMoved = start != Address(items, 0);
            if (items.Length == 0 || hasMoved || field < start || (byte*)field + size > next)
                throw new ArgumentException("The field must be in the array's first item, as in `ref items[0].Speed`.");
            return (UIntPtr)(next - start);
        }

        static byte* Address<T>(T[] items, int index) => (byte*)Marshal.UnsafeAddrOfPinnedArrayElement(items, index);
    }
}
