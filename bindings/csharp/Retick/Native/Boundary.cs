#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Retick
{
    /// <summary>The errors of retick.h.</summary>
    public enum ErrorCode
    {
        Misuse = -1,
        Callback = -2,
        OutOfMemory = -3,
        InvalidArgument = -4,
        NotFound = -5,
        Io = -6,
        Foreign = -7,
        Unsupported = -8,
        Truncated = -9,
        Corrupt = -10,
        TooLarge = -11,
        Mismatch = -12,
    }

    /// <summary>If one of the game's callbacks threw, that is the inner exception.</summary>
    public sealed class RetickException : Exception
    {
        internal RetickException(ErrorCode code, string? message, Exception? inner = null) : base(message, inner) =>
            Code = code;

        public ErrorCode Code { get; }
    }

    /// <summary>An object of the C library. It has no finalizer, since a span may still point into it.</summary>
    public abstract class NativeObject : IDisposable
    {
        private IntPtr handle;

        private protected NativeObject(IntPtr handle) => this.handle = handle;

        internal IntPtr Handle
        {
            get => handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(GetType().Name);
            set => handle = value;
        }

        public void Dispose()
        {
            if (handle != IntPtr.Zero)
            {
                Free(handle);
            }
            GC.SuppressFinalize(this);
        }

        /// <summary>It clears the handle, unless the object is only lent or cannot be freed now.</summary>
        private protected abstract void Free(IntPtr owned);

        private protected void Freed(int status)
        {
            handle = status == (int)ErrorCode.Misuse ? handle : IntPtr.Zero;
            Boundary.Check(status);
        }
    }

    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    internal static unsafe class Boundary
    {
        [ThreadStatic] private static Exception? thrown;

        /// <summary>Throws an error. Otherwise it returns whether there was such a thing.</summary>
        public static bool Check(int status) => status >= 0 ? status == 0 : throw Error((ErrorCode)status);

        /// <summary>An exception must not unwind through the library, so a callback returns this.</summary>
        public static int Fail(Exception exception)
        {
            thrown = exception;
            return Native.retick_fail(exception.Message);
        }

        public static RetickException Misuse(string message) => new(ErrorCode.Misuse, message);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        public static string? Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);

        public static byte[] Terminated(string text) => Encoding.UTF8.GetBytes(text + '\0');

        public static Native.Bytes Bytes(void* first, int count) => new() { Data = first, Size = (nuint)count };

        public static T Owner<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target;

        private static RetickException Error(ErrorCode code)
        {
            Exception? inner = code == ErrorCode.Callback ? thrown : null;
            thrown = null;
            return new RetickException(code, Text(Native.retick_error()), inner);
        }
    }
}
