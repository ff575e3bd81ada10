package jdk.internal.net.http;

abstract class HttpClientImpl$SelectorManager_ extends Thread {
    abstract void wakeupSelector();
}
